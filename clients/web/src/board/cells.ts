import type { Variant, Verdict } from "../connection/protocol";

export const range = (count: number) => [...Array(count).keys()];
export const cellAt = (x: number, y: number) => `${String.fromCharCode(97 + x)}${y + 1}`;
export const pointOf = (cell: string) => ({ x: cell.charCodeAt(0) - 97, y: Number(cell.slice(1)) - 1 });

let fromBottom = false;

export function countRowsFromBottom(chosen: boolean) {
  fromBottom = chosen;
}

export const countsRowsFromBottom = () => fromBottom;

export const rowNumber = (y: number, rows: number) => (fromBottom ? rows - y : y + 1);

/** What the user calls a cell. The protocol, and all of the page's state, count rows from the top. */
export const cellName = (cell: string, rows: number) => `${cell.charAt(0)}${rowNumber(pointOf(cell).y, rows)}`;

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
  /** Where an opening rule lets the next stone go, if not everywhere. */
  allowed?: string[];
  /** Black's candidates for the fifth move. */
  proposed?: string[];
  /** The pieces after this many show their numbers, from 1. */
  numberedFrom?: number;
  /** Moves that might follow. They are drawn as numbered pieces, but their cells are free. */
  variation?: string[];
  marks?: { at: string; verdict: Verdict }[];
}

/** Each has a sign as well as a colour, for those who cannot tell the colours apart. */
export const VERDICT_SIGNS: Record<Verdict, string> = { missed_win: "★", losing: "??", mistake: "?" };
