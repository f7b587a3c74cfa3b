// The page's whole state, kept in step with the server. The screens read it and call its methods.

/** @import { GameMessage as Game, Message, OfferKind, ErrorMessage as Refusal, Request, WelcomeMessage as Welcome } from "./protocol.js" */
/** @typedef {Extract<import("./protocol.js").Message, {type: "moved" | "offer" | "presence" | "said"}>} GameNews */
import { archive, forget } from "./archive.js";
import { Connection } from "./connection.js";
import { noteGames } from "./identity.js";
import { Lobby } from "./lobby.js";
import { go, route } from "./route.js";
import { tabStore } from "./storage.js";
import { other, SIDES, Table } from "./table.js";

/**
 * @typedef {object} Listener
 * @property {() => void} change
 * @property {() => void} welcome
 * @property {() => void} displaced another tab has taken over our games
 * @property {(refusal: Refusal) => void} refusal
 * @property {(table: Table, news: Game | GameNews, before: Game) => void} news
 */

export class Client {
	/** @type {Map<string, Table>} */
	tables = new Map();

	/** @type {Set<string>} */
	#unfinished = new Set();
	#player = "";
	#shown = "";
	#newTab = !tabStore.get("player");

	/** @param {Listener} on */
	constructor(on) {
		this.on = on;
		this.connection = new Connection((message) => this.#receive(message), on.change);
		this.lobby = new Lobby(this.connection, on, () => [...this.#unfinished]);
	}

	/** The game on the screen. */
	get table() {
		return this.tables.get(route().game);
	}

	followRoute() {
		this.lobby.followRoute();
		const { game } = route();
		if (game === this.#shown) return;
		if (this.#shown && !this.tables.get(this.#shown)?.game.you) {
			this.tables.delete(this.#shown);
			this.connection.request({ type: "unwatch", game: this.#shown });
		}
		this.#shown = game;
		if (game && !this.table) this.#fetch(game);
	}

	/** After a sleep the clocks are wrong and the socket may be dead. */
	wake() {
		if (this.connection.state === "lost") this.connection.open();
		else if (this.#shown) this.#fetch(this.#shown);
		else this.connection.request({ type: "list" });
	}

	/** Sends a request, and tells the user if it is refused. @param {Request} request */
	async ask(request) {
		const reply = await this.connection.request(request);
		if (reply.type === "error") this.on.refusal(reply);
		return reply.type !== "error";
	}

	/** @param {Table} table @param {string} at */
	move(table, at) {
		table.pending = { at, ply: table.game.moves.length + 1 };
		this.on.change();
		this.#sendMove(table);
	}

	/** @param {Table} table @param {"offer" | "accept" | "decline"} type @param {OfferKind} what */
	async negotiate(table, type, what) {
		const { game, you } = table.game;
		// Marked first: a bot's answer can arrive together with the reply.
		if (type === "offer" && you) table.offers.set(what, you);
		else table.offers.delete(what);
		this.on.change();
		if (!(await this.ask({ type, game, what }))) table.offers.delete(what);
		this.on.change();
	}

	/** With `ply`, sending a move again after a lost connection is safe. @param {Table} table */
	async #sendMove(table) {
		const { pending } = table;
		if (!pending) return;
		const reply = await this.connection.request({ type: "move", game: table.game.game, ...pending });
		if (reply.type === "error" && reply.code === "offline") return;
		if (table.pending === pending) table.pending = null;
		if (reply.type === "error") this.on.refusal(reply);
		this.on.change();
	}

	/** @param {string} game */
	async #fetch(game) {
		const reply = await this.connection.request({ type: "watch", game });
		if (reply.type !== "error" || reply.code === "offline") return;
		if (reply.retry_after_ms) return void setTimeout(() => this.#fetch(game), reply.retry_after_ms);
		if (reply.code === "no_such_game") {
			forget(game);
			this.tables.delete(game);
		}
		if (game !== this.#shown) return;
		location.replace("#");
		this.on.refusal(reply.field === "game" ? { ...reply, code: "no_such_game" } : reply);
	}

	/** @param {Message} message */
	#receive(message) {
		if (message.type === "welcome") this.#welcome(message);
		else if (message.type === "error" && !message.id && message.code === "no_such_room") this.lobby.knockLater();
		else if ("game" in message) this.#update(message);
		else return;
		this.on.change();
	}

	/** @param {Welcome} welcome */
	#welcome(welcome) {
		if (welcome.player.id !== this.#player) {
			if (this.#unfinished.size) this.on.displaced();
			this.tables.clear();
		}
		this.#player = welcome.player.id;
		this.#unfinished = new Set(welcome.games);
		this.lobby.resume(welcome);
		const stale = new Set(this.#shown ? [this.#shown] : []);
		for (const [game, table] of this.tables) {
			table.offers.clear();

			this.#sendMove(table);
			if (table.inPlay) stale.add(game);
		}
		for (const game of stale) if (!this.#unfinished.has(game)) this.#fetch(game);
		if (this.#newTab && route().screen === "home" && welcome.games.length) go(`game=${welcome.games.at(-1)}`);
		this.#newTab = false;
		this.on.welcome();
	}

	/** If this new game is a rematch, its offer is spent, and any wait for another game ends. @param {Game} game */
	#settleRematch({ players }) {
		for (const { game, offers } of this.tables.values()) {
			const swapped = SIDES.every((side) => players[side].bot || players[side].id === game.players[other(side)].id);
			if (swapped && offers.delete("rematch") && this.lobby.wish) this.connection.request({ type: "cancel" });
		}
	}

	/** @param {Game | GameNews} news */
	#update(news) {
		const id = news.game;
		let table = this.tables.get(id);
		if (table) {
			const [before, wasInPlay] = [table.game, table.inPlay];
			table.apply(news, performance.now());
			if (wasInPlay && !table.inPlay) archive([table.summary], this.#player);
			this.on.news(table, news, before);
		} else if (news.type === "game" && (news.you || id === this.#shown)) {
			table = new Table(news, performance.now());
			this.tables.set(id, table);
		} else return;

		if (!table.inPlay) this.#unfinished.delete(id);
		else if (!this.#unfinished.has(id)) {
			this.#unfinished.add(id);
			this.#settleRematch(table.game);
			this.lobby.enter(id);
		}
		noteGames([...this.#unfinished]);
	}
}
