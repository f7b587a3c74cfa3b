import type { Side } from "../connection/protocol";

export const SIDES = ["x", "o"] as const;
export const other = (side: Side): Side => (side === "x" ? "o" : "x");
/** The colour of a game's stone, counted from 0. People may change colours; stones do not. */
export const sideOfMove = (index: number): Side => (index % 2 ? "o" : "x");
