// The organizer's controls. Whatever cannot be undone is asked about first.
import { useState } from "react";
import { Button, Confirm, Dialog, Icon } from "../app/controls";
import { Sentence } from "../app/names";
import { client } from "../app/page";
import type { Pairing, Standing, Tournament } from "../connection/protocol";
import { type Phrase, textOf } from "../words/describe";
import { t } from "../words/words";
import { resultText } from "./results";
import type { Direction } from "./tournaments";

const CROSS = "M5 5l10 10M15 5L5 15";
const PENCIL = "M4 16l1-4 8-8 3 3-8 8zM11 6l3 3";

const direct = ({ tournament }: Tournament, direction: Direction) => client.tournaments.direct(tournament, direction);

export function Controls({ tournament }: { tournament: Tournament }) {
  const { state } = tournament;
  const action = state === "open" ? "start" : state === "running" ? "pause" : "resume";
  const ending = state === "open" ? "callOff" : "finish";
  return (
    <div id="controls" className="actions">
      <Button className={action === "pause" ? undefined : "primary"} action={() => direct(tournament, { action })}>
        {t(`direct.${action}`)}
      </Button>
      <Confirm
        question={t(`sure.${ending}`)}
        answer={t(`direct.${ending}`)}
        action={() => direct(tournament, { action: "finish" })}
      >
        {t(`direct.${ending}`)}
      </Confirm>
    </div>
  );
}

export function Remove({ tournament, standing: { player, status } }: { tournament: Tournament; standing: Standing }) {
  if (status === "removed") return null;
  return (
    <Confirm
      className="quiet"
      label={textOf(["removeWhom", player])}
      question={textOf(["sure.remove", player])}
      answer={t("remove")}
      action={() => direct(tournament, { action: "remove", player: player.id })}
    >
      <Icon path={CROSS} />
    </Confirm>
  );
}

export function Correct({ tournament, pairing }: { tournament: Tournament; pairing: Pairing }) {
  const [asking, setAsking] = useState(false);
  const { game, points } = pairing;
  const [first, second] = [pairing.first, pairing.second].map(
    (id) => tournament.standings.find(({ player }) => player.id === id)?.player,
  );
  if (!game || !points || !first || !second) return null;
  const title = textOf(["correctWhich", first, second]);
  const results: [number[], Phrase][] = [
    [
      [1, 0],
      ["won", first],
    ],
    [[0.5, 0.5], ["drawn"]],
    [
      [0, 1],
      ["won", second],
    ],
    [[0, 0], ["noPoints"]],
  ];
  const correct = (to: number[]) => {
    setAsking(false);
    return direct(tournament, { action: "correct", game, points: to });
  };
  return (
    <>
      <Button className="quiet" label={title} action={() => setAsking(true)}>
        <Icon path={PENCIL} />
      </Button>
      {asking && (
        <Dialog title={title} close={() => setAsking(false)}>
          <Button action={() => setAsking(false)}>{t("keepResult", resultText(points))}</Button>
          {results
            .filter(([to]) => `${to}` !== `${points}`)
            .map(([to, phrase]) => (
              <Button key={`${to}`} className="result" action={() => correct(to)}>
                <Sentence phrase={phrase} /> <span>{resultText(to)}</span>
              </Button>
            ))}
          {tournament.rated && <p className="muted">{t("ratingsStay")}</p>}
        </Dialog>
      )}
    </>
  );
}
