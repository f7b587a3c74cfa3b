// Which player this tab is. The browser keeps a pool of tokens, and each is held by one page at a time.
// Web Locks would do this, but plain http has none.

/** @import { WelcomeMessage as Welcome } from "./protocol.js" */
import { route } from "./route.js";
import { browserStore, scope, tabStore } from "./storage.js";

/** @typedef {{id: string, token: string, games: string[], holder: number | null, used: number}} Identity */

const ROLL_CALL_MS = 2000;
const thisPage = Math.random() + 1;
const channel = new BroadcastChannel(scope);
/** Players that another connection took from this page, which never takes them back. @type {Set<string>} */
const surrendered = new Set();
/** @type {Identity | null} */
let held = null;

channel.addEventListener("message", ({ data }) => {
	if (held && data.wanted?.includes(held.id)) channel.postMessage({ present: held.id });
});

/** Asks open pages whether they still hold these players. @param {string[]} wanted @returns {Promise<Set<string>>} */
function unanswered(wanted) {
	const silent = new Set(wanted);
	return new Promise((resolve) => {
		const listen = (/** @type {MessageEvent} */ { data }) => {
			silent.delete(data.present);
			if (!silent.size) finish();
		};
		const finish = () => {
			channel.removeEventListener("message", listen);
			resolve(silent);
		};
		channel.addEventListener("message", listen);
		channel.postMessage({ wanted });
		setTimeout(finish, wanted.length ? ROLL_CALL_MS : 0);
	});
}

/** @param {Identity} identity @param {number | null} holder */
function save(identity, holder) {
	browserStore.set(`player.${identity.id}`, { ...identity, holder, used: Date.now() });
}

/** @param {Identity} identity */
function hold(identity) {
	held = identity;
	tabStore.set("player", identity.id);
	save(identity, thisPage);
	return identity.token;
}

/** @param {Identity} identity */
const stillOurs = ({ id }) => (browserStore.get(`player.${id}`)?.holder ?? thisPage) === thisPage;

/** Best first: this tab's own, a player of the game in the address, one with any game, the last used. */
function candidates() {
	const [own, { game }] = [tabStore.get("player"), route()];
	const rank = (/** @type {Identity} */ { id, games }) => (id === own ? 3 : games.includes(game) ? 2 : +!!games.length);
	/** @type {Identity[]} */
	const pool = browserStore.all("player.");
	return pool.filter(({ id }) => !surrendered.has(id)).sort((a, b) => rank(b) - rank(a) || b.used - a.used);
}

/** A token that no other open page uses, or undefined to become a new player. */
export async function claimToken() {
	if (held && stillOurs(held)) return hold(held);
	held = null;
	const pool = candidates();
	// A page that crashed never let go. But the tab that made an invitation may only be asleep: leave it its player.
	const doubtful = pool.filter(({ id, holder }) => holder && (!route().room || id === tabStore.get("player")));
	const gone = pool[0]?.holder ? await unanswered(doubtful.map(({ id }) => id)) : new Set();
	const free = candidates().find(({ id, holder }) => !holder || holder === thisPage || gone.has(id));
	return free && hold(free);
}

/** @param {Welcome} welcome */
export function keepToken({ player, token, games }) {
	hold({ id: player.id, token, games, holder: thisPage, used: 0 });
}

/** Lets a later tab pick the player who has games to finish. @param {string[]} games */
export function noteGames(games) {
	if (held && stillOurs(held) && `${games}` !== `${held.games}`) hold({ ...held, games });
}

export function releaseToken() {
	if (held && stillOurs(held)) save(held, null);
}

export function surrenderToken() {
	if (held) surrendered.add(held.id);
	held = null;
}

/** For a token that the server does not know. */
export function discardToken() {
	if (held) browserStore.set(`player.${held.id}`, null);
	surrenderToken();
}
