// Finished games. The server lists them for one player, but a browser with several tabs is several players,
// so each tab adds what it learns to a list that all share.

/** @import { Summary } from "./protocol.js" */
import { browserStore } from "./storage.js";

/** @typedef {Summary & {player: string, ended: number}} Finished */

const KEPT = 300;
/** @type {Map<string, Finished>} */
const known = new Map();

/** Last finished first. */
export function finishedGames() {
	/** @type {Finished[]} */
	const shared = browserStore.get("finished") ?? [];
	for (const entry of shared) if (!known.has(entry.game)) known.set(entry.game, entry);
	return [...known.values()].sort((a, b) => b.ended - a.ended);
}

/**
 * The server gives an order but no times: a game that is new here goes just below the one listed before it.
 * @param {Summary[]} games last finished first @param {string} player @param {string} [after] the game above them
 */
export function archive(games, player, after = "") {
	finishedGames();
	let ended = known.get(after)?.ended ?? Date.now();
	for (const summary of games) {
		ended = known.get(summary.game)?.ended ?? ended - 1;
		known.set(summary.game, { ...summary, player, ended });
	}
	browserStore.set("finished", finishedGames().slice(0, KEPT));
}

/** For a game that the server no longer has. @param {string} game */
export function forget(game) {
	const rest = finishedGames().filter((entry) => entry.game !== game);
	if (known.delete(game)) browserStore.set("finished", rest.slice(0, KEPT));
}
