import type { Level, TimeControl, Variant } from "../connection/protocol";

interface Defaults {
  size: number;
  k: number;
  /** These variants are always five in a row. */
  rule?: "standard" | "renju" | "caro";
}

export const DEFAULTS: Record<Variant, Defaults> = {
  tictactoe: { size: 3, k: 3 },
  gomoku: { size: 10, k: 5 },
  freestyle: { size: 15, k: 5 },
  standard: { size: 15, k: 5, rule: "standard" },
  renju: { size: 15, k: 5, rule: "renju" },
  caro: { size: 15, k: 5, rule: "caro" },
};

export const VARIANTS = Object.keys(DEFAULTS) as Variant[];
export const LEVELS: Level[] = ["random", "easy", "medium", "hard", "max"];
export const CLUB_CLOCK = { initial_ms: 300_000, increment_ms: 3000 } satisfies TimeControl;
