// People, settings and results in words.
import { other } from "../board/sides";
import type { Game, Person, Settings, Side, Summary, Variant } from "../connection/protocol";
import { isChoice } from "../opening/stage";
import { duration, isWord, t, type Word } from "./words";

/** A word with its blanks filled, in which people stay people so that a screen can shorten their names. */
export type Phrase = [Word, ...(Person | string | number)[]];

export const MADE_UP_NAME = /^Guest (\w{4})$/;

/** Translates the names that the server makes up. */
export function ownName({ name, handle }: Person) {
  const number = MADE_UP_NAME.exec(name)?.[1];
  return number ? t("guestName", number) : name === "Anonymous" && !handle ? t("anonymous") : name;
}

/** Only an account is ever written with a leading @, so no guest can pass for one. */
export function nameOf(person: Person) {
  if (person.bot) return t("botName", t(`level.${person.bot}`));
  if (person.handle) return `@${person.handle}`;
  return person.name.normalize("NFKC").includes("@") ? t("guestCalled", person.name) : ownName(person);
}

/** Keeps a right-to-left name from reordering the sentence around it. */
const isolated = (name: string) => (/[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(name) ? `\u2068${name}\u2069` : name);

export const textOf = ([word, ...values]: Phrase) =>
  t(word, ...values.map((value) => (typeof value === "object" ? isolated(nameOf(value)) : value)));

export const sideName = (variant: Variant, side: Side) => t(variant === "tictactoe" ? `mark.${side}` : `stone.${side}`);

export function settingsText({ variant, rows, cols, k, clock, rated, opening_rule }: Settings) {
  const unusualK = k && k !== (variant === "tictactoe" ? 3 : 5);
  const parts = [
    variant && t(`variant.${variant}`),
    rows && `${cols}×${rows}`,
    unusualK && t("inARow", k),
    opening_rule && opening_rule !== "none" && t(`opening.${opening_rule}`),
    clock && `${duration(clock.initial_ms)} + ${t("seconds", (clock.increment_ms ?? 0) / 1000)}`,
    rated && t("rated"),
  ];
  // A line may break only between the parts.
  return parts.flatMap((part) => (part ? part.replaceAll(" ", "\u00a0") : [])).join("\u00a0· ");
}

export function outcome(
  { players, winner, reason }: Pick<Summary, "players" | "winner" | "reason">,
  you: Side | null,
): Phrase {
  if (!winner) return [reason === "aborted" ? "aborted" : "drawn"];
  return you ? [winner === you ? "youWon" : "youLost"] : ["won", players[winner]];
}

export const scoreText = ({ winner, reason }: Pick<Summary, "winner" | "reason">, side: Side) =>
  winner === side ? "1" : winner || reason === "aborted" ? "0" : "½";

/** Whose turn it is, or how the game ended. */
export function status(game: Game): Phrase {
  const { players, you, turn, result } = game;
  if (result) return outcome({ players, ...result }, you);
  if (isChoice(game)) return turn === you ? ["yourChoice"] : ["theirChoice", players[turn ?? "x"]];
  return turn === you ? ["yourTurn"] : ["theirTurn", players[turn ?? "x"]];
}

export function reason({ players, result }: Game): Phrase | null {
  const word = `reason.${result?.reason}`;
  return result && isWord(word) ? [word, players[other(result.winner ?? "x")], result.line?.length ?? 0] : null;
}
