// The line under a game's status.
import { cellName } from "../board/cells";
import { sideOfMove, SIDES } from "../board/sides";
import type { Game } from "../connection/protocol";
import { type Phrase, reason, sideName } from "../words/describe";
import { duration } from "../words/words";
import type { Table } from "./table";

/** A limit that is further off than this is not worth a worry. */
const WARNING_MS = 120_000;

/** Under an opening rule, any of these stones may have been placed by the one who holds the other colour now. */
const SHARED_STONES = 5;

export function moveText({ players, moves, rows, variant, opening_rule }: Game, ply: number): Phrase {
  const [side, at] = [sideOfMove(ply - 1), cellName(moves[ply - 1] ?? "", rows)];
  if (opening_rule !== "none" && ply <= SHARED_STONES) return ["stoneAt", sideName(variant, side), at];
  return ["played", players[side], at];
}

/** The nearest end of the game that its clocks do not show. */
export function countdown(table: Table, now: number): Phrase | null {
  const { players, turn, tournament } = table.game;
  if (!turn) return null;
  const ends: [number, Phrase][] = SIDES.flatMap((side) => {
    const left = table.graceLeft(side, now);
    return left === null ? [] : [[left, ["awayFor", players[side], duration(left)]]];
  });
  const left = table.turnLeft(now);
  if (left !== null && left <= WARNING_MS) {
    // Outside a tournament, a missed first turn or one against a bot may end the game without a loss.
    const ours = !tournament && (table.isStarting || table.opponent?.bot) ? "moveOrEnd" : "moveOrLose";
    ends.push([left, table.ourTurn ? [ours, duration(left)] : ["mustMove", players[turn], duration(left)]]);
  }
  return ends.sort(([a], [b]) => a - b)[0]?.[1] ?? null;
}

export const lastEvent = (game: Game): Phrase | null =>
  reason(game) ?? (game.moves.length ? moveText(game, game.moves.length) : null);
