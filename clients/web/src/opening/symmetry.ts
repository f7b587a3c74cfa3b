// The server judges proposals too. The page does so as each is marked, to name the point that it mirrors.
import { cellAt, pointOf } from "../board/cells";

type Point = ReturnType<typeof pointOf>;

const TURNS = [false, true].flatMap((transposes) =>
  [1, -1].flatMap((xSign) =>
    [1, -1].map((ySign) => ({ x, y }: Point) => ({ x: xSign * (transposes ? y : x), y: ySign * (transposes ? x : y) })),
  ),
);

const cornerOf = (points: Point[]) => ({
  x: Math.min(...points.map(({ x }) => x)),
  y: Math.min(...points.map(({ y }) => y)),
});

/** Where `cell` goes under each rotation or reflection that maps the stones onto themselves, colour for colour. */
export function imagesOf(cell: string, moves: string[]) {
  const stones = moves.map(pointOf);
  return TURNS.flatMap((turn) => {
    // The axis need not be the board's: the turned stones are shifted back into the box that held them.
    const [from, to] = [cornerOf(stones.map(turn)), cornerOf(stones)];
    const map = (at: string) => {
      const { x, y } = turn(pointOf(at));
      return cellAt(x - from.x + to.x, y - from.y + to.y);
    };
    const fits = moves.every((at, index) => moves.indexOf(map(at)) % 2 === index % 2);
    return fits ? map(cell) : [];
  });
}
