// The line under a game's status.
import { sideOfMove, SIDES } from "../board/sides";
import type { Game } from "../connection/protocol";
import { type Phrase, reason } from "../words/describe";
import { duration } from "../words/words";
import type { Table } from "./table";

/** A limit that is further off than this is not worth a worry. */
const WARNING_MS = 120_000;

export const moveText = ({ players, moves }: Game, ply: number): Phrase => [
  "played",
  players[sideOfMove(ply - 1)],
  moves[ply - 1] ?? "",
];

/** The nearest end of the game that its clocks do not show. */
export function countdown(table: Table, now: number): Phrase | null {
  const { players, turn } = table.game;
  if (!turn) return null;
  const ends: [number, Phrase][] = SIDES.flatMap((side) => {
    const left = table.graceLeft(side, now);
    return left === null ? [] : [[left, ["awayFor", players[side], duration(left)]]];
  });
  const left = table.turnLeft(now);
  if (left !== null && left <= WARNING_MS) {
    // A missed first turn, or one against a bot, may end the game without a loss.
    const ours = table.mayAbort || table.opponent?.bot ? "moveOrEnd" : "moveOrLose";
    ends.push([left, table.ourTurn ? [ours, duration(left)] : ["mustMove", players[turn], duration(left)]]);
  }
  return ends.sort(([a], [b]) => a - b)[0]?.[1] ?? null;
}

export const lastEvent = (game: Game): Phrase | null =>
  reason(game) ?? (game.moves.length ? moveText(game, game.moves.length) : null);
