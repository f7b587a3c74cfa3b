// Moves under their rules, and the form that they take in an address.
import { pointOf } from "../board/cells";
import type { Variant } from "../connection/protocol";
import { VARIANTS } from "../home/variants";

export interface Played {
  variant: Variant;
  rows: number;
  cols: number;
  k: number;
  moves: string[];
}

const MAX_SIZE = 26;

/** Leaves out every other field, which the server would refuse. */
export const playedOf = ({ variant, rows, cols, k, moves }: Played): Played => ({ variant, rows, cols, k, moves });

/** A record's review outlasts a reload and can be shared, since its address holds the moves: `renju-15x15-5-h8i9`. */
export const subjectOf = ({ variant, rows, cols, k, moves }: Played) =>
  `${variant}-${cols}x${rows}-${k}-${moves.join("")}`;

/** Null for any other subject. Whether the moves are legal is for the server to say. */
export function parsePlayed(subject: string): Played | null {
  const [, name, width, height, k, cells = ""] = /^(\w+)-(\d+)x(\d+)-(\d+)-((?:[a-z][1-9]\d?)*)$/.exec(subject) ?? [];
  const variant = VARIANTS.find((known) => known === name);
  const [rows, cols, moves] = [Number(height), Number(width), [...(cells.match(/[a-z]\d+/g) ?? [])]];
  const isOnBoard = moves.map(pointOf).every(({ x, y }) => x < cols && y < rows);
  const isSound = isOnBoard && new Set(moves).size === moves.length && rows <= MAX_SIZE && cols <= MAX_SIZE;
  return variant && isSound ? { variant, rows, cols, k: Number(k), moves } : null;
}
