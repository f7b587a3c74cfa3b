// A tournament's games: a few as live boards, and all of a round as a list.
import { type ReactNode, useState } from "react";
import { Button } from "../app/controls";
import { Select } from "../app/form";
import { useNow } from "../app/hooks";
import { Name } from "../app/names";
import { client } from "../app/page";
import { hashOf } from "../app/route";
import { range } from "../board/cells";
import { Preview } from "../board/picture";
import { PieceIcon } from "../board/shapes";
import { SIDES } from "../board/sides";
import type { Pairing, Tournament } from "../connection/protocol";
import type { Table } from "../game/table";
import { scoreText } from "../words/describe";
import { duration, t } from "../words/words";
import { resultText } from "./results";

const PAGE = 25;

function Seats({ table }: { table: Table }) {
  const { variant, players, result, turn } = table.game;
  const now = useNow(!result);
  return SIDES.map((side) => (
    <span key={side} className={(turn ?? result?.winner) === side ? "seat active" : "seat"}>
      <PieceIcon variant={variant} side={side} />
      <Name person={players[side]} />
      <b>{result ? scoreText(result, side) : duration(table.timeLeft(side, now) ?? 0)}</b>
    </span>
  ));
}

export function LiveBoards({ tables }: { tables: Table[] }) {
  return (
    <ul className="boards" data-count={tables.length}>
      {tables.map((table) => (
        <li key={table.id}>
          <a href={hashOf("game", table.id)}>
            <Preview {...table.game} allowed={undefined} line={table.game.result?.line} />
            <Seats table={table} />
          </a>
        </li>
      ))}
    </ul>
  );
}

interface PairingsProps {
  tournament: Tournament;
  /** What the organizer can do to a game. */
  control?: (pairing: Pairing) => ReactNode;
}

/** A ladder has no rounds to speak of, so it lists its games from the latest. */
export function Pairings({
  tournament: { tournament: id, system, round, standings, pairings },
  control,
}: PairingsProps) {
  const [chosen, choose] = useState(0);
  const [shown, setShown] = useState(PAGE);
  const people = new Map(standings.map(({ player }) => [player.id, player]));
  const name = (player: string) => {
    const person = people.get(player);
    return person ? <Name person={person} /> : <span>…</span>;
  };
  const isOurs = ({ first, second }: Pairing) => [first, second].includes(client.connection.player?.id ?? "");
  const listed =
    system === "ladder" ? pairings.toReversed() : pairings.filter((pairing) => pairing.round === (chosen || round));
  const row = ({ first, second, points }: Pairing) => (
    <>
      {name(first)}
      <span className={points ? "tag" : "tag stressed"}>
        {points ? resultText(second ? points : points.slice(0, 1)) : t("inPlay")}
      </span>
      {second ? name(second) : <span className="muted">{t("bye")}</span>}
    </>
  );
  return (
    <>
      {system !== "ladder" && round > 1 && (
        <div className="fields">
          <Select
            name="round"
            label={t("gamesOfRound")}
            value={`${chosen || round}`}
            options={range(round).map((index) => `${index + 1}`)}
            describe={(number) => t("round", number)}
            choose={(number) => choose(+number === round ? 0 : +number)}
          />
          <a className="button quiet" href={`tournaments/${id}.sgf?round=${chosen || round}`} download>
            {t("sgf")}
          </a>
        </div>
      )}
      <ul className="pairings">
        {listed.slice(0, shown).map((pairing, index) => (
          <li key={pairing.game ?? index} className={isOurs(pairing) ? "ours" : undefined}>
            {pairing.game ? <a href={hashOf("game", pairing.game)}>{row(pairing)}</a> : <div>{row(pairing)}</div>}
            {control && <span className="control">{control(pairing)}</span>}
          </li>
        ))}
      </ul>
      {listed.length > shown && (
        <Button data-repeats className="quiet" action={() => setShown(shown + 2 * PAGE)}>
          {t("more")}
        </Button>
      )}
    </>
  );
}
