import type { Level, OpeningRule, TimeControl, Variant } from "../connection/protocol";

interface Defaults {
  size: number;
  k: number;
  /** These variants are always five in a row. */
  rule?: "standard" | "renju" | "caro";
  /** The opening rule that suits it. */
  opening?: Exclude<OpeningRule, "none">;
}

export const DEFAULTS: Record<Variant, Defaults> = {
  tictactoe: { size: 3, k: 3 },
  gomoku: { size: 10, k: 5, opening: "swap2" },
  freestyle: { size: 15, k: 5, opening: "swap2" },
  standard: { size: 15, k: 5, rule: "standard", opening: "swap2" },
  renju: { size: 15, k: 5, rule: "renju", opening: "taraguchi10" },
  caro: { size: 15, k: 5, rule: "caro", opening: "swap2" },
};

export const VARIANTS = Object.keys(DEFAULTS) as Variant[];
export const LEVELS: Level[] = ["random", "easy", "medium", "hard", "max"];
export const CLUB_CLOCK = { initial_ms: 300_000, increment_ms: 3000 } satisfies TimeControl;
