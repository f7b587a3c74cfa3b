// The board that is played on: the picture, under a grid of cells for pointers, keys and screen readers.
import { type CSSProperties, type KeyboardEvent, type SyntheticEvent, useEffect, useRef, useState } from "react";
import { Button } from "../app/controls";
import { keyboard } from "../app/input";
import { sideName } from "../words/describe";
import { t } from "../words/words";
import { cellAt, cellName, lookOf, pointOf, type Position, range } from "./cells";
import { Coordinates, Picture } from "./picture";
import { pieceOf, Shape } from "./shapes";
import { sideOfMove } from "./sides";

/** A finger cannot be trusted to hit a smaller cell, so its first tap only aims. */
const FINGER_PX = 44;

interface BoardProps {
  position: Position;
  /** Whether we may place a piece now. */
  active: boolean;
  /** Whether taps mark and clear proposals. That is easily undone, so they need no confirming. */
  marking: boolean;
  /** Our move, until the server answers it. */
  pending?: string;
  /** The cell that a first tap has chosen, or "". */
  aimed: string;
  aim: (cell: string) => void;
  /** Hears whether taps need confirming, which depends on the pointer and on the cells' size. */
  setAiming: (aiming: boolean) => void;
  play: (cell: string) => void;
}

const cellOf = ({ target }: SyntheticEvent) => (target instanceof HTMLElement && target.dataset.cell) || "";

export const focusBoard = () =>
  document.querySelector<HTMLElement>('[data-cell][tabindex="0"]')?.focus({ preventScroll: true });

/** Takes the keyboard to the board when the button that it was on has gone. */
export function useFocusRescue() {
  useEffect(() => {
    if (keyboard.steers && keyboard.focused?.isConnected === false) focusBoard();
  });
}

/** Confirms the cell that a first tap has aimed at. */
export const PlaceButton = ({ aimed, rows, play }: Pick<BoardProps, "aimed" | "play"> & { rows: number }) => (
  <Button id="place" className="primary" off={!aimed} action={() => void play(aimed)}>
    {aimed ? t("place", cellName(aimed, rows)) : t("tapFirst")}
  </Button>
);

function vacancyOf({ forbidden, proposed, allowed }: Position, cell: string) {
  if (forbidden?.includes(cell)) return "forbidden";
  if (proposed?.includes(cell)) return "proposed";
  return allowed?.includes(cell) === false ? "notAllowed" : "empty";
}

function labelOf(position: Position, cell: string) {
  const { variant, moves, rows, numberedFrom = Infinity, variation = [], marks = [] } = position;
  const [index, step] = [moves.indexOf(cell), variation.indexOf(cell)];
  const parts = [
    cellName(cell, rows),
    index < 0 ? t(vacancyOf(position, cell)) : sideName(variant, sideOfMove(index)),
    ...(index >= numberedFrom ? [t("moveNumber", index - numberedFrom + 1)] : []),
    ...(step >= 0 ? [t("variationStone", step + 1)] : []),
    ...marks.flatMap(({ at, verdict }) => (at === cell ? t(`verdict.${verdict}`) : [])),
    ...(cell === moves.at(-1) ? [t("lastMove")] : []),
  ];
  return parts.reduce((label, part) => t("cell", label, part));
}

function stepFrom(cell: string, key: string, { rows, cols }: Position): string | undefined {
  const { x, y } = pointOf(cell);
  return {
    ArrowLeft: cellAt(Math.max(x - 1, 0), y),
    ArrowRight: cellAt(Math.min(x + 1, cols - 1), y),
    ArrowUp: cellAt(x, Math.max(y - 1, 0)),
    ArrowDown: cellAt(x, Math.min(y + 1, rows - 1)),
    Home: cellAt(0, y),
    End: cellAt(cols - 1, y),
    PageUp: cellAt(x, 0),
    PageDown: cellAt(x, rows - 1),
  }[key];
}

function Sights({ at, rows, cols }: { at: string; rows: number; cols: number }) {
  const { x, y } = pointOf(at);
  return (
    <>
      <path className="sights" d={`M-.5 ${y}h${cols}M${x} -.5v${rows}`} />
      <Shape name="ring" at={at} />
    </>
  );
}

/** Give it a `key` of its size, since it remembers a cell. */
export function Board({ position, active, marking, pending, aimed, aim, setAiming, play }: BoardProps) {
  const { variant, rows, cols, moves } = position;
  const grid = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState(cellAt(cols >> 1, rows >> 1));
  const [hovered, setHovered] = useState("");
  const [touched, setTouched] = useState(() => matchMedia("(pointer: coarse)").matches);
  const [small, setSmall] = useState(false);
  const aiming = touched && small && !marking;

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setSmall(entry.contentRect.width / cols < FINGER_PX));
    if (grid.current) observer.observe(grid.current);
    return () => observer.disconnect();
  }, [cols]);
  useEffect(() => setAiming(aiming), [aiming, setAiming]);

  const isFree = (cell: string) => active && !!cell && !moves.includes(cell);
  const isOpen = (cell: string) => isFree(cell) && position.allowed?.includes(cell) !== false;
  // A cell that is free but not open is played at once, so that the refusal says why.
  const tap = (cell: string) => {
    if (!isFree(cell)) aim("");
    else if (aiming && isOpen(cell) && cell !== aimed) aim(cell);
    else play(cell);
  };
  const press = (event: KeyboardEvent) => {
    const cell = cellOf(event);
    const step = stepFrom(cell, event.key, position);
    if (event.altKey || event.ctrlKey || event.metaKey || !(step || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    if (step) grid.current?.querySelector<HTMLElement>(`[data-cell="${step}"]`)?.focus();
    else if (!event.repeat && isFree(cell)) play(cell);
  };

  const gutter = Math.max(rows, cols) * 0.048;
  const [width, height] = [cols + gutter * 1.4, rows + gutter * 1.4];
  const sizes = { "--rows": rows, "--cols": cols, "--gutter": gutter, "--width": width, "--height": height };
  const ghost = pending ?? [aimed, hovered].find(isOpen);
  return (
    <div id="board" className={`board ${lookOf(variant)}s`} style={sizes as CSSProperties}>
      <svg viewBox={`${-0.5 - gutter} ${-0.5 - gutter} ${width} ${height}`} aria-hidden>
        <Coordinates rows={rows} cols={cols} gutter={gutter} />
        <Picture {...position} />
        {aimed && <Sights at={aimed} rows={rows} cols={cols} />}
        {ghost && <Shape name={pieceOf(variant, sideOfMove(moves.length))} at={ghost} className="ghost" />}
      </svg>
      <div
        ref={grid}
        role="grid"
        aria-label={t("board")}
        aria-describedby="board-help"
        aria-readonly={!active}
        onPointerDown={({ pointerType }) => setTouched(pointerType !== "mouse")}
        onPointerOver={(event) => setHovered(event.pointerType === "mouse" ? cellOf(event) : "")}
        onPointerLeave={() => setHovered("")}
        onFocus={(event) => setCursor(cellOf(event) || cursor)}
        onClick={(event) => tap(cellOf(event))}
        onKeyDown={press}
      >
        {range(rows).map((y) => (
          <div key={y} role="row">
            {range(cols).map((x) => {
              const cell = cellAt(x, y);
              const tabIndex = cell === cursor ? 0 : -1;
              return (
                <div
                  key={x}
                  role="gridcell"
                  data-cell={cell}
                  tabIndex={tabIndex}
                  aria-label={labelOf(position, cell)}
                />
              );
            })}
          </div>
        ))}
      </div>
      <span id="board-help" hidden>
        {t("boardHelp")}
      </span>
    </div>
  );
}
