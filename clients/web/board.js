// The board that is played on: the picture, under a grid of cells for pointers, keys and screen readers.

/** @import { Position } from "./drawing.js" */
/** @import { Side } from "./protocol.js" */
import { byId, enable, html, onClick, setChildren, setText, show, svg } from "./dom.js";
import { cellName, coordinates, drawPosition, lookOf, piece, pointOf, range, shape } from "./drawing.js";
import { sideOfMove } from "./table.js";
import { sideName, t } from "./words.js";

/** `mover` is our side while we may move. @typedef {Position & {game?: string, mover: Side | null, pending?: string}} Scene */

/** A finger cannot be trusted to hit a smaller cell, so its first tap only aims. */
const FINGER_PX = 44;

export class Board {
	#grid = byId("cells");
	/** @type {Map<string, HTMLElement>} */
	#cells = new Map();
	/** @type {Scene} */
	#scene = { variant: "tictactoe", rows: 0, cols: 0, moves: [], mover: null };
	#touch = matchMedia("(pointer: coarse)").matches;
	#keys = false;
	#aimed = "";
	#hovered = "";
	#onPlay;

	/** @param {(cell: string) => void} onPlay */
	constructor(onPlay) {
		this.#onPlay = onPlay;
		const cellOf = (/** @type {Event} */ { target }) => (target instanceof HTMLElement && target.dataset.cell) || "";
		this.#grid.onpointerdown = (event) => void (this.#touch = event.pointerType !== "mouse");
		this.#grid.onpointerover = this.#grid.onpointerleave = (event) => {
			this.#hovered = event.pointerType === "mouse" ? cellOf(event) : "";
			this.#drawAim();
		};
		this.#grid.onclick = (event) => {
			const cell = cellOf(event);
			if (!cell) return;
			this.#focus(cell);
			if (!this.#mustAim || cell === this.#aimed) return this.#play(cell);
			this.#aimed = this.#isFree(cell) ? cell : "";
			this.#drawAim();
		};
		this.#grid.onkeydown = (event) => this.#press(event, cellOf(event));
		onClick("place", () => this.#play(this.#aimed));
		addEventListener("keydown", () => (this.#keys = true));
		addEventListener("pointerdown", () => (this.#keys = false));
		addEventListener("resize", () => this.#drawAim());
	}

	/** @param {Scene} scene */
	render(scene) {
		const old = this.#scene;
		this.#scene = scene;
		if (scene.rows !== old.rows || scene.cols !== old.cols) this.#layOut();
		if (scene.game !== old.game) this.#aimed = this.#hovered = "";
		if (!this.#isFree(this.#aimed)) this.#aimed = "";
		byId("board").className = `board ${lookOf(scene.variant)}s`;
		this.#grid.setAttribute("aria-readonly", `${!scene.mover}`);
		setChildren(byId("position"), drawPosition(scene));
		for (const [cell, node] of this.#cells) {
			const index = scene.moves.indexOf(cell);
			const vacant = t(scene.forbidden?.includes(cell) ? "forbidden" : "empty");
			let label = t("cell", cell, index < 0 ? vacant : sideName(scene.variant, sideOfMove(index)));
			if (cell === scene.moves.at(-1)) label = t("cell", label, t("lastMove"));
			if (node.getAttribute("aria-label") !== label) node.setAttribute("aria-label", label);
		}
		this.#drawAim();
	}

	/** Only for those who use keys: to others the ring would look like a move. */
	focus() {
		if (this.#keys) [...this.#cells.values()].find((node) => node.tabIndex === 0)?.focus({ preventScroll: true });
	}

	get #mustAim() {
		return this.#touch && this.#grid.clientWidth / this.#scene.cols < FINGER_PX;
	}

	/** @param {string} cell */
	#isFree(cell) {
		return !!cell && !!this.#scene.mover && !this.#scene.moves.includes(cell);
	}

	/** @param {string} cell */
	#play(cell) {
		this.#aimed = "";
		if (this.#isFree(cell)) this.#onPlay(cell);
	}

	#layOut() {
		const { rows, cols } = this.#scene;
		const gutter = Math.max(rows, cols) * 0.048;
		const [width, height] = [cols + gutter * 1.4, rows + gutter * 1.4];
		byId("picture").setAttribute("viewBox", `${-0.5 - gutter} ${-0.5 - gutter} ${width} ${height}`);
		byId("coordinates").replaceChildren(...coordinates(this.#scene, gutter));
		for (const [name, value] of Object.entries({ rows, cols, gutter, width, height })) {
			byId("game").style.setProperty(`--${name}`, `${value}`);
		}
		this.#cells.clear();
		const middle = cellName(cols >> 1, rows >> 1);
		const makeCell = (/** @type {string} */ cell) => {
			const node = html("div", { role: "gridcell", "data-cell": cell, tabindex: cell === middle ? 0 : -1 });
			this.#cells.set(cell, node);
			return node;
		};
		this.#grid.replaceChildren(
			...range(rows).map((y) => html("div", { role: "row" }, ...range(cols).map((x) => makeCell(cellName(x, y))))),
		);
	}

	#drawAim() {
		const { variant, rows, cols, moves, mover, pending } = this.#scene;
		const ghost = pending ?? [this.#aimed, this.#hovered].find((cell) => this.#isFree(cell));
		const marks = ghost ? [piece(variant, mover ?? sideOfMove(moves.length), ghost, "ghost")] : [];
		if (this.#aimed) {
			const { x, y } = pointOf(this.#aimed);
			marks.unshift(svg("path", { class: "sights", d: `M-.5 ${y}h${cols}M${x} -.5v${rows}` }));
			marks.push(shape("ring", this.#aimed));
		}
		setChildren(byId("aim"), marks);
		show("place", this.#mustAim);
		enable("place", this.#aimed);
		setText("place", this.#aimed ? t("place", this.#aimed) : t("tapFirst"));
	}

	/** @param {string} cell */
	#focus(cell) {
		const target = this.#cells.get(cell);
		if (!target) return;
		for (const node of this.#cells.values()) node.tabIndex = node === target ? 0 : -1;
		target.focus();
	}

	/** @param {KeyboardEvent} event @param {string} cell */
	#press(event, cell) {
		const { x, y } = pointOf(cell);
		const target = {
			ArrowLeft: cellName(x - 1, y),
			ArrowRight: cellName(x + 1, y),
			ArrowUp: cellName(x, y - 1),
			ArrowDown: cellName(x, y + 1),
			Home: cellName(0, y),
			End: cellName(this.#scene.cols - 1, y),
			PageUp: cellName(x, 0),
			PageDown: cellName(x, this.#scene.rows - 1),
		}[event.key];
		if (event.altKey || event.ctrlKey || event.metaKey) return;
		if (!target && event.key !== "Enter" && event.key !== " ") return;
		event.preventDefault();
		if (target) this.#focus(target);
		else if (!event.repeat) this.#play(cell);
	}
}
