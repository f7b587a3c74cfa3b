// What heads a tournament on either of its screens.
import { useNow, useTitle } from "../app/hooks";
import { shareable } from "../app/links";
import { Sentence } from "../app/names";
import { hashOf } from "../app/route";
import type { Tournament } from "../connection/protocol";
import { textOf } from "../words/describe";
import { dateText, duration, t } from "../words/words";
import { formatText, progress } from "./describe";

const COUNTDOWN_MS = 3_600_000;

export const linkTo = ({ tournament, link }: Tournament) =>
  shareable(location.href, hashOf("tournament", tournament), link);

function Upcoming({ tournament: { state, starts_at, next_round_at } }: { tournament: Tournament }) {
  const moment = state === "open" ? starts_at : state === "running" && next_round_at;
  useNow(!!moment);
  if (!moment) return null;
  const left = Date.parse(moment) - Date.now();
  const what = state === "open" ? "start" : "round";
  return (
    <span id="upcoming" role="timer">
      {left > COUNTDOWN_MS ? t(`at.${what}`, dateText(moment, "short")) : t(`in.${what}`, duration(left))}
    </span>
  );
}

export function Title({ tournament }: { tournament: Tournament }) {
  const { name, organizer, state, standings } = tournament;
  const [leader] = standings;
  useTitle(name);
  return (
    <div className="title">
      <h1>
        <bdi>{name}</bdi>
      </h1>
      <p className="progress">
        <span id="progress" className="tag stressed" role="status">
          {textOf(progress(tournament))}
        </span>
        <Upcoming tournament={tournament} />
        {state === "finished" && leader && leader.score > 0 && <Sentence phrase={["won", leader.player]} />}
      </p>
      <p className="muted">
        {formatText(tournament)} · <Sentence phrase={["organizedBy", organizer]} />
      </p>
    </div>
  );
}
