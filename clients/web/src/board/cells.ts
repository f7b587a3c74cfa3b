import type { Variant } from "../connection/protocol";

export const range = (count: number) => [...Array(count).keys()];
export const cellAt = (x: number, y: number) => `${String.fromCharCode(97 + x)}${y + 1}`;
export const pointOf = (cell: string) => ({ x: cell.charCodeAt(0) - 97, y: Number(cell.slice(1)) - 1 });

/** Tic-tac-toe has marks in squares. The others have stones on the crossings of lines. */
export const lookOf = (variant: Variant) => (variant === "tictactoe" ? "mark" : "stone");

export interface Position {
  variant: Variant;
  rows: number;
  cols: number;
  moves: string[];
  /** The winning line. */
  line?: string[];
  forbidden?: string[];
}
