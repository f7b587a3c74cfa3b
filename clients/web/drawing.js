// The picture of a position, as SVG in which a cell is one unit wide and a1's centre is the origin.

/** @import { Side, Variant } from "./protocol.js" */
/** @typedef {Pick<import("./protocol.js").Summary, "variant" | "rows" | "cols" | "k">} Rules */
import { svg } from "./dom.js";
import { sideOfMove } from "./table.js";

/** @typedef {Omit<Rules, "k"> & {moves: string[], line?: string[], forbidden?: string[]}} Position */

/** @param {number} count */
export const range = (count) => [...Array(count).keys()];
/** @param {number} x @param {number} y */
export const cellName = (x, y) => `${String.fromCharCode(97 + x)}${y + 1}`;
/** @param {string} cell */
export const pointOf = (cell) => ({ x: cell.charCodeAt(0) - 97, y: Number(cell.slice(1)) - 1 });
/** @param {Variant} variant */
export const lookOf = (variant) => (variant === "tictactoe" ? "mark" : "stone");

/** One of the shapes that index.html defines. @param {string} name @param {string} cell */
export const shape = (name, cell, style = "") => svg("use", { href: `#${name}`, class: style, ...pointOf(cell) });

/** @param {Variant} variant @param {Side} side @param {string} cell */
export const piece = (variant, side, cell, style = "") => shape(`${lookOf(variant)}-${side}`, cell, style);

/** @param {Variant} variant @param {Side} side */
export const pieceIcon = (variant, side) =>
	svg("svg", { viewBox: "-.5 -.5 1 1", class: "piece", "aria-hidden": "true" }, piece(variant, side, "a1"));

/** @param {Position} position */
function grid({ variant, rows, cols }) {
	if (lookOf(variant) === "mark") {
		const across = range(rows - 1).map((y) => `M-.42 ${y + 0.5}h${cols - 0.16}`);
		const down = range(cols - 1).map((x) => `M${x + 0.5} -.42v${rows - 0.16}`);
		return [svg("path", { class: "rules", d: [...across, ...down].join("") })];
	}
	const lines = [...range(rows).map((y) => `M0 ${y}h${cols - 1}`), ...range(cols).map((x) => `M${x} 0v${rows - 1}`)];
	const inset = Math.min(rows, cols) > 12 ? 3 : 2;
	const corners = [inset, cols - 1 - inset].flatMap((x) => [inset, rows - 1 - inset].map((y) => cellName(x, y)));
	const centre = rows % 2 && cols % 2 ? [cellName(cols >> 1, rows >> 1)] : [];
	return [
		svg("path", { class: "lines", d: lines.join("") }),
		svg("rect", { class: "lines edge", width: cols - 1, height: rows - 1 }),
		...(Math.min(rows, cols) > 8 ? [...corners, ...centre] : []).map((cell) => shape("star", cell)),
	];
}

/** @param {Position} position @param {number} gutter the width of the margin that holds them */
export function coordinates({ rows, cols }, gutter) {
	const at = -0.5 - gutter * 0.42;
	// Browsers lay out tiny font sizes badly, so the text is set large and scaled down.
	const scale = Math.min(gutter * 0.6, 0.55) / 16;
	const label = (/** @type {number} */ x, /** @type {number} */ y, /** @type {string} */ text) =>
		svg("text", { transform: `translate(${x} ${y}) scale(${scale})` }, text);
	return [
		...range(cols).map((x) => label(x, at, cellName(x, 0).charAt(0))),
		...range(rows).map((y) => label(at, y, `${y + 1}`)),
	];
}

/** @param {Position} position */
export function drawPosition(position) {
	const { variant, moves, line = [], forbidden = [] } = position;
	const last = moves.slice(-1).map((cell) => shape(`last-${lookOf(variant)}`, cell, "last"));
	const pieces = moves.map((cell, i) => piece(variant, sideOfMove(i), cell, "placed"));
	const points = line.map(pointOf).map(({ x, y }) => `${x},${y}`);
	const win = line.length ? [svg("polyline", { class: "win", points: points.join(" "), pathLength: 1 })] : [];
	const fouls = forbidden.map((cell) => shape("foul", cell, "forbidden"));
	// Marks are highlighted from behind, stones on top.
	if (lookOf(variant) === "mark") return [...(win.length ? win : last), ...grid(position), ...pieces];
	return [...grid(position), ...fouls, ...pieces, ...win, ...last];
}
