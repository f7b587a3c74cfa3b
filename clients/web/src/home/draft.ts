// A game's settings as they are typed, and the request that they make.
import { isHandle } from "../account/account";
import { handleOf, numberOf } from "../app/typed";
import type { Level, RequestOf, Settings, Side, Variant } from "../connection/protocol";
import { badField, type Refusal } from "../connection/refusal";
import { DEFAULTS } from "./variants";

const MAX_SIZE = 26;
const MAX_MINUTES = 180;
const MAX_INCREMENT = 180;

export interface Draft {
  variant: Variant;
  /** Each of these three follows the variant until it is typed in. */
  rows?: string;
  cols?: string;
  k?: string;
  minutes: string;
  increment: string;
  side: Side | "lot";
  /** Whether to use the opening rule that suits the variant. */
  fairOpening: boolean;
  rated: boolean;
  humanOnly: boolean;
  listed: boolean;
}

export const FIRST_DRAFT: Draft = {
  variant: "freestyle",
  minutes: "",
  increment: "0",
  side: "x",
  fairOpening: false,
  rated: false,
  humanOnly: false,
  listed: false,
};

export function boardOf({ variant, rows, cols, k }: Draft) {
  const usual = DEFAULTS[variant];
  return {
    rows: rows ?? `${usual.size}`,
    cols: cols ?? `${usual.size}`,
    k: (usual.rule ? undefined : k) ?? `${usual.k}`,
  };
}

export const outside = (field: string, value: number, least: number, most: number) =>
  value >= least && value <= most ? null : badField(field, least, most);

export const wholeOf = (text: string) => (Number.isInteger(numberOf(text)) ? numberOf(text) : NaN);

export function settingsOf(draft: Draft): Settings | Refusal {
  const { variant, rated } = draft;
  const usual = DEFAULTS[variant];
  const typed = boardOf(draft);
  const [rows, cols, k] = [wholeOf(typed.rows), wholeOf(typed.cols), wholeOf(typed.k)];
  const hasClock = draft.minutes.trim() !== "";
  const [minutes, increment] = [numberOf(draft.minutes), numberOf(draft.increment.trim() || "0")];
  const least = usual.rule ? 5 : 3;
  const mistyped =
    outside("rows", rows, least, MAX_SIZE) ??
    outside("cols", cols, least, MAX_SIZE) ??
    outside("k", k, 3, Math.max(rows, cols)) ??
    (hasClock
      ? (outside("minutes", minutes, 0.1, MAX_MINUTES) ?? outside("increment", increment, 0, MAX_INCREMENT))
      : null);
  if (mistyped) return mistyped;

  const unusual = (rows !== usual.size && "rows") || (cols !== usual.size && "cols") || (k !== usual.k && "k");
  const opening_rule = draft.fairOpening ? usual.opening : undefined;
  const unfit = opening_rule === "swap2" ? (rows < 9 && "rows") || (cols < 9 && "cols") || (k !== 5 && "k") : unusual;
  if (opening_rule && unfit) return { type: "error", code: `${opening_rule}_board`, field: unfit };
  if (rated && unusual) return { type: "error", code: "rated_board", field: unusual, values: [usual.size, usual.k] };
  if (rated && !hasClock) return { type: "error", code: "rated_clock", field: "minutes" };
  const clock = hasClock
    ? { initial_ms: Math.round(minutes * 60_000), increment_ms: Math.round(increment * 1000) }
    : undefined;
  return { variant, rows, cols, k, clock, rated, opening_rule };
}

/** Whom a game is against. A challenge has a handle, as it was typed. */
export type Against = "friend" | "anyone" | "bot" | { handle: string };

export type Choices = Partial<Pick<Draft, "side" | "humanOnly" | "listed">>;

export function requestOf(
  settings: Settings,
  against: Against,
  level: Level,
  choices: Choices = {},
): RequestOf<"play" | "invite"> | Refusal {
  const side = choices.side === "lot" ? undefined : choices.side;
  if (against === "friend") return { type: "invite", ...settings, side, public: choices.listed || undefined };
  if (against === "anyone") {
    const isHuman = choices.humanOnly || settings.rated;
    return { type: "play", ...settings, ...(isHuman ? { opponent: "human" } : { opponent: "anyone", level }) };
  }
  if (against === "bot") {
    if (settings.rated) return { type: "error", code: "rated_bot" };
    const lot = Math.random() < 0.5 ? "x" : "o";
    return { type: "play", ...settings, opponent: "bot", level, side: choices.side === "lot" ? lot : side };
  }
  const to = handleOf(against.handle);
  return isHandle(to) ? { type: "invite", ...settings, side, to } : badField("to");
}
