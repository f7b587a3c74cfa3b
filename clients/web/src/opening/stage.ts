import type { Game } from "../connection/protocol";

export const PROPOSAL_SIZE = 10;

/** The steps of Swap2, and then those of Taraguchi-10, that need words of their own. */
export type Stage = "three" | "colourOrTwo" | "two" | "colour" | "centre" | "square" | "swap" | "swapOrTen" | "pick";

/** Where the opening stands. Null once it is over, or with no opening rule. */
export function stageOf({ opening_rule, stone, result, moves, allowed, options = [] }: Game): Stage | null {
  if (!stone || result) return null;
  if (options.includes("place_two")) return "colourOrTwo";
  if (options.includes("propose")) return "swapOrTen";
  if (options.length) return allowed ? "swap" : "colour";
  if (opening_rule === "swap2") return moves.length < 3 ? "three" : "two";
  if (!moves.length) return "centre";
  // The square of the fifth stone has far more cells than a proposal.
  return moves.length === 4 && allowed?.length === PROPOSAL_SIZE ? "pick" : "square";
}

export const isChoice = (game: Game) => !!game.options?.length || stageOf(game) === "pick";

/** Counts of stones. The first `fixed` always belong to the opening, which no takeback reaches into. */
export const LENGTHS = {
  none: { tooLateToAbort: 2, fixed: 0 },
  swap2: { tooLateToAbort: 3, fixed: 3 },
  taraguchi10: { tooLateToAbort: 1, fixed: 5 },
};
