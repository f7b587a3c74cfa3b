// Asking for a game. A wait ends with its connection, so the request is kept and made again on the next one.

/** @import { Listener } from "./client.js" */
/** @import { Connection } from "./connection.js" */
/** @import { JoinRequest as Join, PlayRequest as Play, ErrorMessage as Refusal, WaitingMessage as Waiting, WelcomeMessage as Welcome } from "./protocol.js" */
import { fold, go, route } from "./route.js";
import { browserStore, tabStore } from "./storage.js";

/** `player` sent it while having these `games`. @typedef {{request: Play | Join, player?: string, games?: string[]}} Wish */

const KNOCK_MS = 3000;

export class Lobby {
	/** @type {Wish | null} */
	wish = tabStore.get("wish");
	/** @type {(Waiting & {since: number}) | null} */
	waiting = null;
	/** Nobody is in the room; whoever made it may be in another app, sending the link. */
	roomEmpty = false;

	#on;
	#connection;
	#unfinished;
	#timer = 0;

	/** @param {Connection} connection @param {Listener} on @param {() => string[]} unfinished our games' ids */
	constructor(connection, on, unfinished) {
		this.#on = on;
		this.#connection = connection;
		this.#unfinished = unfinished;
	}

	/** @param {Play} request */
	play(request) {
		this.#keep({ request });
		go("play");
		this.#ask();
	}

	/** Joins the room in the address, or gives up a wait that the address no longer names. */
	followRoute() {
		const { screen, room } = route();
		if (this.wish && (screen !== "wait" || room !== fold(this.wish.request.room ?? ""))) {
			this.#connection.request({ type: "cancel" });
			this.#keep(null);
		}
		if (this.wish || screen !== "wait") return;
		if (!room) return go("");
		this.#keep({ request: { type: "join", room } });
		this.#ask();
	}

	/** @param {Welcome} welcome */
	resume({ player, games }) {
		const { wish } = this;
		if (!wish) return;
		const ours = wish.player === player.id;
		const missed = ours && games.find((game) => !wish.games?.includes(game));
		if (missed) this.enter(missed);
		else this.#ask();
	}

	/** @param {string} game has just started */
	enter(game) {
		const room = this.wish?.request.room;
		if (room) browserStore.set("lastRoom", { room, game });
		this.#keep(null);
		go(`game=${game}`);
	}

	knockLater() {
		this.waiting = null;
		this.roomEmpty = true;
		this.#timer = setTimeout(() => this.#ask(), KNOCK_MS);
		this.#on.change();
	}

	async #ask() {
		const { wish } = this;
		clearTimeout(this.#timer);
		if (!wish || this.#connection.state !== "ready") return;
		tabStore.set("wish", Object.assign(wish, { player: this.#connection.player?.id, games: this.#unfinished() }));
		const reply = await this.#connection.request(wish.request);
		if (wish !== this.wish) return;
		if (reply.type === "waiting") this.#wait(wish, reply);
		else if (reply.type === "error") this.#refused(wish, reply);
	}

	/** @param {Wish} wish @param {Waiting} waiting */
	#wait(wish, waiting) {
		// Naming the room from now on keeps a link that was already sent alive.
		wish.request.room ??= waiting.room ?? undefined;
		this.#keep(wish);
		this.waiting = { ...waiting, since: performance.now() };
		if (wish.request.room) go(`room=${wish.request.room}`);
		this.#on.change();
	}

	/** @param {Wish} wish @param {Refusal} refusal */
	#refused({ request }, refusal) {
		const last = browserStore.get("lastRoom");
		if (refusal.code === "offline") return;
		if (refusal.code === "rate_limited") this.#timer = setTimeout(() => this.#ask(), refusal.retry_after_ms);
		else if (refusal.code === "settings_differ") {
			// A duplicated tab asks for the same side as its original.
			this.#keep(null);
			this.followRoute();
		} else if (refusal.code !== "no_such_room") {
			this.#keep(null);
			go("");
			this.#on.refusal(refusal);
		} else if (last && last.room === request.room && this.#unfinished().includes(last.game)) this.enter(last.game);
		else this.knockLater();
	}

	/** @param {Wish | null} wish */
	#keep(wish) {
		clearTimeout(this.#timer);
		tabStore.set("wish", wish);
		this.wish = wish;
		this.waiting = null;
		this.roomEmpty = false;
	}
}
