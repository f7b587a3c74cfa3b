// The standings, and the crosstable.
import { type CSSProperties, memo, type ReactNode, useState } from "react";
import { Button } from "../app/controls";
import { LinkedName } from "../app/names";
import { client } from "../app/page";
import { hashOf } from "../app/route";
import { range } from "../board/cells";
import type { PairingSystem, Person, Standing, Tournament } from "../connection/protocol";
import { nameOf, textOf } from "../words/describe";
import { t } from "../words/words";
import { type Encounter, encountersOf, pointsText } from "./results";

const PAGE = 50;
/** As many rows as can be read from the back of a room. */
export const PROJECTED_ROWS = 12;
/** A ladder can have thousands of rounds and players, so its crosstable has the leaders only. */
const LADDER_COLUMNS = 20;

type Figure = "score" | "wins" | "draws" | "losses" | "buchholz" | "berger" | "rating";

/** The first decides the order. */
const FIGURES: Record<PairingSystem, Figure[]> = {
  swiss: ["score", "wins", "draws", "losses", "buchholz", "berger"],
  round_robin: ["score", "wins", "draws", "losses", "berger"],
  ladder: ["rating", "score", "wins", "draws", "losses"],
};

const Heading = ({ short, long, className }: { short: ReactNode; long: string; className?: string }) => (
  <th scope="col" title={long} className={className}>
    <span aria-hidden>{short}</span>
    <span className="unseen">{long}</span>
  </th>
);

const isOurs = ({ player }: Standing) => player.id === client.connection.player?.id;

interface Projected {
  /** On a projector, the first of the rows that are shown. */
  from?: number;
}

interface RankingProps extends Projected {
  label: string;
  standings: Standing[];
  headings: ReactNode;
  cells: (standing: Standing) => ReactNode;
  className: string;
  style?: CSSProperties;
}

/** A row for each entrant, a page at a time. Our own is always among them. */
function Ranking({ label, standings, from, headings, cells, className, style }: RankingProps) {
  const [shown, setShown] = useState(PAGE);
  if (!standings.length) return <p className="muted">{t("noEntrants")}</p>;
  const rows =
    from === undefined
      ? standings.filter((standing, index) => index < shown || isOurs(standing))
      : standings.slice(from, from + PROJECTED_ROWS);
  return (
    <>
      <div className="scrolling" tabIndex={0} role="group" aria-label={label}>
        <table className={`ranking ${className}`} style={style}>
          <thead>
            <tr>
              <Heading short="#" long={t("rank")} />
              <th scope="col">{t("player")}</th>
              {headings}
            </tr>
          </thead>
          <tbody>
            {rows.map((standing) => (
              <tr key={standing.player.id} className={isOurs(standing) ? "ours" : undefined}>
                <td>{standing.rank}</td>
                <th scope="row">
                  <div className="entrant">
                    <LinkedName person={standing.player} />
                    {standing.status !== "playing" && <span className="tag">{t(`status.${standing.status}`)}</span>}
                  </div>
                </th>
                {cells(standing)}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {from === undefined && standings.length > shown && (
        <Button data-repeats className="quiet" action={() => setShown(shown + PAGE)}>
          {t("more")}
        </Button>
      )}
    </>
  );
}

interface StandingsProps extends Projected {
  tournament: Tournament;
  /** What the organizer can do to an entrant. */
  control?: (standing: Standing) => ReactNode;
}

export function Standings({ tournament: { system, state, standings }, from, control }: StandingsProps) {
  const figures = state === "open" ? [] : FIGURES[system];
  const classOf = (index: number) => (index ? "minor" : "major");
  return (
    <Ranking
      className="standings"
      label={t("standings")}
      from={from}
      standings={standings}
      headings={
        <>
          {figures.map((figure, index) => (
            <Heading
              key={figure}
              short={t(`short.${figure}`)}
              long={t(`figure.${figure}`)}
              className={classOf(index)}
            />
          ))}
          {control && <Heading short="" long={t("remove")} className="control" />}
        </>
      }
      cells={(standing) => (
        <>
          {figures.map((figure, index) => (
            <td key={figure} className={classOf(index)}>
              {pointsText(standing[figure] ?? 0)}
              {figure === "rating" && <small> ±{2 * (standing.deviation ?? 0)}</small>}
            </td>
          ))}
          {control && <td className="control">{control(standing)}</td>}
        </>
      )}
    />
  );
}

function Points({ encounter: { game, points }, opponent }: { encounter: Encounter; opponent?: Person }) {
  const text = points === null ? "•" : pointsText(points);
  const label = opponent ? textOf(["against", points === null ? t("inPlay") : text, opponent]) : undefined;
  const className = `points ${points === null ? "live" : points >= 1 ? "won" : points ? "drawn" : "lost"}`;
  if (!game) return <span className={className}>{text}</span>;
  return (
    <a className={className} href={hashOf("game", game)} aria-label={label} title={label}>
      {text}
    </a>
  );
}

/**
 * A Swiss has a column for each round. The other systems have one for each opponent.
 * It has thousands of cells, so no move on a live board redraws it: give it a `key` of the language.
 */
export const Crosstable = memo(function Crosstable({ tournament, from }: Projected & { tournament: Tournament }) {
  const { system, round, standings, pairings } = tournament;
  const encounters = encountersOf(pairings);
  const byId = new Map(standings.map((standing) => [standing.player.id, standing]));
  const isSwiss = system === "swiss";
  const opponents = system === "ladder" ? standings.slice(0, LADDER_COLUMNS) : standings;
  const isSummed = system === "ladder" || from !== undefined;
  const pointsOf = (games: Encounter[]) => {
    if (isSummed && games.length > 1) return pointsText(games.reduce((sum, { points }) => sum + (points ?? 0), 0));
    return games.map((each, index) => (
      <Points key={index} encounter={each} opponent={byId.get(each.opponent ?? "")?.player} />
    ));
  };

  const byRound = (games: Encounter[]) =>
    range(round).map((index) => {
      const played = games.filter((game) => game.round === index + 1);
      const opponent = played[0]?.opponent;
      return (
        <td key={index}>
          {pointsOf(played)}
          {played.length > 0 && <small>{opponent ? `#${byId.get(opponent)?.rank ?? ""}` : t("bye")}</small>}
        </td>
      );
    });
  const byOpponent = (games: Encounter[], own: string) =>
    opponents.map(({ player: { id } }) => (
      <td key={id} className={id === own ? "own" : undefined}>
        {pointsOf(games.filter(({ opponent }) => opponent === id))}
      </td>
    ));

  return (
    <Ranking
      className="crosstable"
      label={t("crosstable")}
      from={from}
      style={{ "--columns": isSwiss ? 2.5 * round : opponents.length } as CSSProperties}
      standings={standings}
      headings={
        <>
          <Heading short={t("short.score")} long={t("figure.score")} />
          {isSwiss
            ? range(round).map((index) => (
                <Heading key={index} short={t("short.round", index + 1)} long={t("round", index + 1)} />
              ))
            : opponents.map(({ player, rank }) => <Heading key={player.id} short={rank} long={nameOf(player)} />)}
        </>
      }
      cells={({ player: { id }, score }) => (
        <>
          <td className="major">{pointsText(score)}</td>
          {isSwiss ? byRound(encounters.get(id) ?? []) : byOpponent(encounters.get(id) ?? [], id)}
        </>
      )}
    />
  );
});
