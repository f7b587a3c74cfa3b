// The state of a game, its players and their clocks.
import { useEffect } from "react";
import { useNow } from "../app/hooks";
import { LinkedName, Sentence } from "../app/names";
import { announce } from "../app/notices";
import { PieceIcon } from "../board/shapes";
import { SIDES } from "../board/sides";
import type { Side } from "../connection/protocol";
import { sideName, status, textOf } from "../words/describe";
import { duration, t } from "../words/words";
import { countdown, lastEvent } from "./detail";
import type { Table } from "./table";

const LOW_TIME_MS = 10_000;

function Seat({ table, side, now }: { table: Table; side: Side; now: number }) {
  const { variant, players, turn, result, you } = table.game;
  const player = players[side];
  const left = table.timeLeft(side, now);
  const isAway = !result && !player.online;
  const note = isAway ? t("away") : side === you && t("you");
  const change = result?.rating_change?.[side];
  return (
    <div id={`player-${side}`} className={(turn ?? result?.winner) === side ? "player active" : "player"}>
      <PieceIcon variant={variant} side={side} />
      <LinkedName person={player} />
      <small className="role">
        <span className="colour">{sideName(variant, side)}</span>
        {note && <span className={isAway ? "urgent" : undefined}>{note}</span>}
        {player.rating !== undefined && <span className="rating">{player.rating}</span>}
        {change !== undefined && (
          <b className={change < 0 ? "change urgent" : "change gain"}>{change < 0 ? `−${-change}` : `+${change}`}</b>
        )}
      </small>
      {left !== null && (
        <span id={`clock-${side}`} className={left < LOW_TIME_MS ? "clock urgent" : "clock"} role="timer">
          {duration(left)}
        </span>
      )}
    </div>
  );
}

export function Scoreboard({ table }: { table: Table }) {
  const { game } = table;
  const now = useNow(!game.result);
  const warning = countdown(table, now);
  const detail = warning ?? lastEvent(game);
  const isOurDeadline = !!warning && warning[0] !== "awayFor" && table.ourTurn;
  useEffect(() => {
    const phrase = isOurDeadline && countdown(table, performance.now());
    if (phrase) announce(textOf(phrase));
  }, [isOurDeadline, table]);
  return (
    <div className="scoreboard">
      <div className="status">
        <h1 id="status" className={table.ourTurn ? "ours" : undefined}>
          <Sentence phrase={status(game)} />
        </h1>
        <p id="detail" className={warning ? "urgent" : "muted"}>
          {detail && <Sentence phrase={detail} />}
        </p>
      </div>
      {SIDES.map((side) => (
        <Seat key={side} table={table} side={side} now={now} />
      ))}
    </div>
  );
}
