// Freestyle gomoku, shared by the three Node servers.
// A board is any array-like of CELLS numbers: 0 empty, 1 x, 2 o.
export const SIZE = 15;
export const CELLS = SIZE * SIZE;

export const NAMES = Array.from(
  { length: CELLS },
  (_, cell) => String.fromCharCode(97 + (cell % SIZE)) + (Math.floor(cell / SIZE) + 1),
);
export const CELL_OF = new Map(NAMES.map((name, cell) => [name, cell]));

const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

function run(board, cell, dx, dy) {
  const stone = board[cell];
  let x = (cell % SIZE) + dx;
  let y = Math.floor(cell / SIZE) + dy;
  let length = 0;
  while (x >= 0 && x < SIZE && y >= 0 && y < SIZE && board[y * SIZE + x] === stone) {
    length++;
    x += dx;
    y += dy;
  }
  return length;
}

/** Whether the stone on `cell` is part of five or more in a row. */
export function wins(board, cell) {
  return DIRECTIONS.some(([dx, dy]) => run(board, cell, dx, dy) + run(board, cell, -dx, -dy) >= 4);
}

export class Game {
  board = new Uint8Array(CELLS);
  ply = 0;
  turn = "x";

  constructor(id) {
    this.id = id;
  }

  /** Plays a move and returns the body of its `moved` message, or null if it is illegal. */
  play(side, at) {
    const cell = CELL_OF.get(at);
    if (side !== this.turn || cell === undefined || this.board[cell]) return null;
    this.board[cell] = side === "x" ? 1 : 2;
    this.ply++;
    let result = null;
    if (wins(this.board, cell)) result = { winner: side };
    else if (this.ply === CELLS) result = { winner: null };
    this.turn = result ? null : side === "x" ? "o" : "x";
    return { type: "moved", game: this.id, ply: this.ply, side, at, turn: this.turn, result };
  }
}
