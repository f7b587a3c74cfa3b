// The picture of a position, as SVG in which a cell is one unit wide and a1's centre is the origin.
import { cellAt, lookOf, pointOf, type Position, range, rowNumber, VERDICT_SIGNS } from "./cells";
import { pieceOf, Shape } from "./shapes";
import { sideOfMove } from "./sides";

function Grid({ variant, rows, cols }: Position) {
  if (lookOf(variant) === "mark") {
    const across = range(rows - 1).map((y) => `M-.42 ${y + 0.5}h${cols - 0.16}`);
    const down = range(cols - 1).map((x) => `M${x + 0.5} -.42v${rows - 0.16}`);
    return <path className="rules" d={[...across, ...down].join("")} />;
  }
  const lines = [...range(rows).map((y) => `M0 ${y}h${cols - 1}`), ...range(cols).map((x) => `M${x} 0v${rows - 1}`)];
  const inset = Math.min(rows, cols) > 12 ? 3 : 2;
  const corners = [inset, cols - 1 - inset].flatMap((x) => [inset, rows - 1 - inset].map((y) => cellAt(x, y)));
  const centre = rows % 2 && cols % 2 ? [cellAt(cols >> 1, rows >> 1)] : [];
  return (
    <>
      <path className="lines" d={lines.join("")} />
      <rect className="lines edge" width={cols - 1} height={rows - 1} />
      {Math.min(rows, cols) > 8 && [...corners, ...centre].map((at) => <Shape key={at} name="star" at={at} />)}
    </>
  );
}

/** Browsers lay out tiny font sizes badly, so text is set large and scaled down. */
const Label = (props: { x: number; y: number; size: number; className?: string; children: string | number }) => (
  <text className={props.className} transform={`translate(${props.x} ${props.y}) scale(${props.size / 16})`}>
    {props.children}
  </text>
);

/** `gutter` is the width of the margin that holds them. */
export function Coordinates({ rows, cols, gutter }: { rows: number; cols: number; gutter: number }) {
  const edge = -0.5 - gutter * 0.42;
  const size = Math.min(gutter * 0.6, 0.55);
  return (
    <g id="coordinates">
      {range(cols).map((x) => (
        <Label key={x} x={x} y={edge} size={size}>
          {cellAt(x, 0).charAt(0)}
        </Label>
      ))}
      {range(rows).map((y) => (
        <Label key={y} x={edge} y={y} size={size}>
          {rowNumber(y, rows)}
        </Label>
      ))}
    </g>
  );
}

/** `played` is the number of moves before these. */
function MoveNumbers({ variant, moves, played }: Pick<Position, "variant" | "moves"> & { played: number }) {
  // A mark has no face to write on, so its number stands in the square's corner.
  const [shift, size] = lookOf(variant) === "mark" ? [0.37, 0.17] : [0, moves.length < 100 ? 0.5 : 0.4];
  return (
    <g className="move-numbers">
      {moves.map((at, index) => (
        <Label
          key={at}
          x={pointOf(at).x + shift}
          y={pointOf(at).y + shift}
          size={size}
          className={`on-${sideOfMove(played + index)}`}
        >
          {index + 1}
        </Label>
      ))}
    </g>
  );
}

function Mark({ at, verdict, variant, moves }: Position & NonNullable<Position["marks"]>[number]) {
  const { x, y } = pointOf(at);
  const radius = lookOf(variant) === "mark" ? 0.11 : 0.27;
  // On a piece it stands aside, so that the piece and its number can be seen.
  const shift = moves.includes(at) ? 0.34 : 0;
  return (
    <g className={`sign ${verdict}`}>
      <circle cx={x + shift} cy={y - shift} r={radius} strokeWidth={radius / 6} />
      <Label x={x + shift} y={y - shift} size={radius * 1.4}>
        {VERDICT_SIGNS[verdict]}
      </Label>
    </g>
  );
}

export function Picture(position: Position) {
  const { variant, moves, line = [], forbidden = [], allowed = [], proposed = [] } = position;
  const { numberedFrom, variation = [], marks = [] } = position;
  const isNumbered = numberedFrom !== undefined && numberedFrom < moves.length;
  const lastMove = moves.at(-1);
  const last = lastMove && <Shape name={`last-${lookOf(variant)}`} at={lastMove} className="last" />;
  const points = line.map(pointOf).map(({ x, y }) => `${x},${y}`);
  const win = line.length > 0 && <polyline className="win" points={points.join(" ")} pathLength={1} />;
  // Marks are highlighted from behind, stones on top.
  const hasMarks = lookOf(variant) === "mark";
  return (
    <g className="position">
      {hasMarks && (win || last)}
      {allowed.length > 0 && (
        <path
          className="allowed"
          d={allowed
            .map(pointOf)
            .map(({ x, y }) => `M${x - 0.5} ${y - 0.5}h1v1h-1z`)
            .join("")}
        />
      )}
      <Grid {...position} />
      {proposed.map((at) => (
        <Shape key={at} name="candidate" at={at} className="proposed" />
      ))}
      {forbidden.map((at) => (
        <Shape key={at} name="foul" at={at} className="forbidden" />
      ))}
      {moves.map((at, index) => (
        <Shape key={at} name={pieceOf(variant, sideOfMove(index))} at={at} className="placed" />
      ))}
      {!hasMarks && win}
      {isNumbered ? (
        <MoveNumbers variant={variant} moves={moves.slice(numberedFrom)} played={numberedFrom} />
      ) : (
        !hasMarks && last
      )}
      {variation.length > 0 && (
        <g className="variation">
          {variation.map((at, index) => (
            <Shape key={at} name={pieceOf(variant, sideOfMove(moves.length + index))} at={at} />
          ))}
          <MoveNumbers variant={variant} moves={variation} played={moves.length} />
        </g>
      )}
      {marks.map((mark) => (
        <Mark key={mark.at} {...position} moves={[...moves, ...variation]} {...mark} />
      ))}
    </g>
  );
}

/** A position that is only looked at. */
export const Preview = (position: Position) => (
  <svg
    className={`preview ${lookOf(position.variant)}s`}
    viewBox={`-.7 -.7 ${position.cols + 0.4} ${position.rows + 0.4}`}
    aria-hidden
  >
    <Picture {...position} />
  </svg>
);
