// What the engine says, in words.
import { cellName } from "../board/cells";
import { other, sideOfMove } from "../board/sides";
import type { ReviewedMove, Side, Variant } from "../connection/protocol";
import { sideName } from "../words/describe";
import { t } from "../words/words";
import type { Played } from "./played";
import type { Trial } from "./trial";

/** `win` is the expected points of `side`. */
function chancesText(variant: Variant, side: Side, win: number) {
  const [better, share] = win >= 0.5 ? [side, win] : [other(side), 1 - win];
  return share < 0.55 ? t("even") : t("standsBetter", sideName(variant, better), Math.round(100 * share));
}

export const lineText = (line: string[], rows: number) => line.map((at) => cellName(at, rows)).join(" ");

export const moveText = ({ variant, rows, moves }: Played, ply: number) =>
  ply
    ? t("numberedMove", ply, sideName(variant, sideOfMove(ply - 1)), cellName(moves[ply - 1] ?? "", rows))
    : t("emptyBoard");

/** It does not give the better move away, since that may be a puzzle's answer. */
export function judgementText({ variant }: Played, { verdict, win }: ReviewedMove) {
  return verdict ? t(`why.${verdict}`) : chancesText(variant, "x", win);
}

export function betterText({ rows }: Played, { line, forced_in, verdict }: ReviewedMove) {
  const wins = forced_in !== null && forced_in > 0;
  const better = t(wins ? "betterWins" : "betterIs", lineText(line, rows), forced_in ?? 0);
  return verdict ? t("verdictAnd", t(`verdict.${verdict}`), better) : better;
}

export function trialText({ variant, rows }: Played, trial: Trial) {
  const { step, first, side, pending, missed, isPuzzle } = trial;
  const { outcome, forcedIn, win, moves } = step;
  const name = (of: Side) => sideName(variant, of);
  if (pending) return t("thinking");
  if (missed) return t("notTheWin", cellName(missed, rows));
  if (trial.isSolved) return t("solved");
  if (outcome) return outcome.winner ? t("sideWon", name(outcome.winner)) : t("drawn");

  const forced = forcedIn ? t("winsIn", name(forcedIn > 0 ? side : other(side)), Math.abs(forcedIn)) : "";
  if (step === first) return isPuzzle ? `${t("toPlayAndWin", name(side))} ${forced}` : t("tryHint");
  const answer = t(isPuzzle ? "rightSoFar" : "engineAnswers", cellName(moves.at(-1) ?? "", rows));
  return `${answer} ${forced || (isPuzzle ? "" : chancesText(variant, side, win ?? 0.5))}`;
}
