// The home screen's ways to start a game.

/** @import { Position } from "./drawing.js" */
/** @import { Lobby } from "./lobby.js" */
/** @import { Level, PlayRequest as Play, Variant } from "./protocol.js" */
import { byId, html, setText } from "./dom.js";
import { drawPosition } from "./drawing.js";
import { fold, go } from "./route.js";
import { browserStore } from "./storage.js";
import { t } from "./words.js";

/** @type {Record<Variant, {size: number, k: number, rule?: "standard" | "renju" | "caro"}>} */
const VARIANTS = {
	tictactoe: { size: 3, k: 3 },
	gomoku: { size: 10, k: 5 },
	freestyle: { size: 15, k: 5 },
	standard: { size: 15, k: 5, rule: "standard" },
	renju: { size: 15, k: 5, rule: "renju" },
	caro: { size: 15, k: 5, rule: "caro" },
};

/** @type {Position[]} */
const PREVIEWS = [
	{ variant: "tictactoe", rows: 3, cols: 3, moves: ["b2", "b1", "a3", "c1", "a1"] },
	{ variant: "gomoku", rows: 6, cols: 6, moves: ["c3", "d3", "d4", "c4", "b2", "e5", "e2", "b5", "c2"] },
];

const field = (/** @type {string} */ id) => byId(id, HTMLInputElement);
const choice = (/** @type {string} */ id) => byId(id, HTMLSelectElement);
const chosenVariant = () => /** @type {Variant} */ (choice("variant").value);

/** Keeps the form to what the chosen variant allows. */
export function renderCustomForm() {
	const { rule } = VARIANTS[chosenVariant()];
	field("rows").min = field("cols").min = rule ? "5" : "3";
	field("k").disabled = !!rule;
	field("k").max = `${Math.max(+field("rows").value, +field("cols").value, 3)}`;
	field("increment").disabled = !field("minutes").value;
	field("minutes").placeholder = t("noClock");
	setText("rule", t(`rule.${rule ?? "plain"}`));
}

/** @param {Play["opponent"]} opponent @returns {Omit<Play, "type">} */
function customSettings(opponent) {
	const [rows, cols, k] = ["rows", "cols", "k"].map((id) => +field(id).value);
	const initial_ms = Math.round(+field("minutes").value * 60_000);
	const clock = initial_ms ? { initial_ms, increment_ms: +field("increment").value * 1000 } : undefined;
	const settings = { variant: chosenVariant(), rows, cols, k, clock, opponent };
	if (opponent === "anyone") return field("human").checked ? { ...settings, opponent: "human" } : settings;
	return { ...settings, side: choice("side").value === "o" ? "o" : "x" };
}

/** @param {Lobby} lobby */
export function setUpNewGame(lobby) {
	const level = choice("level");
	level.value = browserStore.get("level") ?? "medium";
	level.onchange = () => browserStore.set("level", level.value);

	for (const preview of PREVIEWS) byId(`preview-${preview.variant}`).append(...drawPosition(preview));
	choice("variant").append(
		...Object.keys(VARIANTS).map((value) => html("option", { value, "data-t": `variant.${value}` })),
	);
	const resetSize = () => {
		const { size, k } = VARIANTS[chosenVariant()];
		field("rows").value = field("cols").value = `${size}`;
		field("k").value = `${k}`;
	};
	choice("variant").value = "freestyle";
	choice("variant").oninput = resetSize;
	byId("custom").oninput = renderCustomForm;
	resetSize();

	for (const variant of /** @type {const} */ (["tictactoe", "gomoku", null])) {
		const form = byId(variant ?? "custom");
		form.append(byId("opponents", HTMLTemplateElement).content.cloneNode(true));
		form.onsubmit = (event) => {
			event.preventDefault();
			const opponent = /** @type {Play["opponent"]} */ (event.submitter?.getAttribute("value") ?? "friend");
			const settings = variant ? { variant, opponent } : customSettings(opponent);
			const mayBeBot = settings.opponent === "bot" || settings.opponent === "anyone";
			lobby.play({ type: "play", ...settings, level: mayBeBot ? /** @type {Level} */ (level.value) : undefined });
		};
	}

	byId("join").onsubmit = (event) => {
		event.preventDefault();
		// People paste the whole link here too.
		const room = fold(field("code").value).replace(/.*#room=/, "");
		if (room) go(`room=${encodeURIComponent(room)}`);
	};
}
