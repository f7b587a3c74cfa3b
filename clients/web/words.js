// Everything that the page says, in the reader's language.

/** @import { GameMessage as Game, Player, ErrorMessage as Refusal, Side, Summary, TimeControl, Variant } from "./protocol.js" */
/** @typedef {Pick<import("./protocol.js").Summary, "variant" | "rows" | "cols" | "k">} Rules */
import { en } from "./en.js";
import { browserStore } from "./storage.js";
import { other } from "./table.js";
import { zh } from "./zh.js";

const preferred = navigator.languages.find((tag) => /^(en|zh)\b/i.test(tag)) ?? "en";
let chinese = /^zh/i.test(browserStore.get("language") ?? preferred);

/** @param {keyof typeof en} key @param {(string | number)[]} values for {0}, {1}, ... */
export const t = (key, ...values) => (chinese ? zh : en)[key].replace(/\{(\d)\}/g, (_, i) => `${values[i]}`);

/** For words that a newer server may add. @param {string} key @param {string[]} values */
const maybe = (key, ...values) => (key in en ? t(/** @type {keyof typeof en} */ (key), ...values) : "");

export function translatePage() {
	document.documentElement.lang = chinese ? "zh-Hans" : "en";
	for (const node of document.querySelectorAll("[data-t]")) node.textContent = maybe(`${node.getAttribute("data-t")}`);
	for (const node of document.querySelectorAll("[data-label]")) {
		const label = maybe(`${node.getAttribute("data-label")}`);
		node.setAttribute("aria-label", label);
		node.setAttribute(node.matches("input") ? "placeholder" : "title", label);
	}
	document.getElementById("language")?.setAttribute("lang", chinese ? "en" : "zh-Hans");
}

export function switchLanguage() {
	chinese = !chinese;
	browserStore.set("language", chinese ? "zh" : "en");
	translatePage();
}

/** @param {Refusal} refusal */
export const refusalText = ({ code, field, rule, message }) =>
	maybe(`error.${rule ?? code}`) || maybe(`error.${field}`) || message;

/** @param {Player} player */
export const playerName = ({ name, bot }) => (bot ? t("botName", maybe(`level.${bot}`) || bot) : name);

/** @param {Variant} variant @param {Side} side */
export const sideName = (variant, side) => t(variant === "tictactoe" ? `mark.${side}` : `stone.${side}`);

/** @param {Partial<Rules> & {clock?: TimeControl | null}} settings */
export function settingsText({ variant, rows, cols, k, clock }) {
	const time = clock && `${duration(clock.initial_ms)} + ${t("seconds", clock.increment_ms / 1000)}`;
	const parts = [maybe(`variant.${variant}`) || variant, rows && `${cols}×${rows}`, k && t("inARow", k), time];
	return parts.filter(Boolean).join(" · ");
}

/** @param {number} ms */
export function duration(ms) {
	const seconds = Math.max(0, Math.ceil(ms / 1000));
	const clock = new Date(seconds * 1000).toISOString();
	return clock.slice(11, 19).replace(/^(00:)?0?/, "");
}

/** @param {Pick<Summary, "players" | "winner" | "reason">} summary @param {Side | null} you */
export function outcomeText({ players, winner, reason }, you) {
	if (!winner) return t(reason === "aborted" ? "aborted" : "drawn");
	return you ? t(winner === you ? "youWon" : "youLost") : t("won", playerName(players[winner]));
}

/** Whose turn it is, or how the game ended. @param {Game} game */
export function statusText({ players, you, turn, result }) {
	if (result) return outcomeText({ players, ...result }, you);
	return turn === you ? t("yourTurn") : t("theirTurn", playerName(players[turn ?? "x"]));
}

/** @param {Game} game */
export function reasonText({ players, result }) {
	if (!result) return "";
	return maybe(`reason.${result.reason}`, playerName(players[other(result.winner ?? "x")]), `${result.line?.length}`);
}
