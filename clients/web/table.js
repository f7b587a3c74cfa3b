// One game as this page knows it: the server's state, and what has been offered and said. No DOM, no socket.

/** @import { GameMessage as Game, OfferKind, Side, Summary } from "./protocol.js" */
/** @typedef {Extract<import("./protocol.js").Message, {type: "moved" | "offer" | "presence" | "said"}>} GameNews */

/** @type {Side[]} */
export const SIDES = ["x", "o"];
/** @param {Side} side @returns {Side} */
export const other = (side) => (side === "x" ? "o" : "x");
/** @param {number} index of a move, from 0 @returns {Side} */
export const sideOfMove = (index) => (index % 2 ? "o" : "x");

export class Table {
	/** Open offers, and who made each. @type {Map<OfferKind, Side>} */
	offers = new Map();
	/** @type {{side: Side, text: string}[]} */
	chat = [];
	/** When an absent player will forfeit. @type {Partial<Record<Side, number>>} */
	forfeits = {};
	/** When `game.clock` was true. */
	clockRead = 0;
	/** Our move, until the server answers it. @type {{at: string, ply: number} | null} */
	pending = null;

	/** @param {Game} game @param {number} now */
	constructor(game, now) {
		this.game = game;
		this.apply(game, now);
	}

	/** @param {Game | GameNews} message @param {number} now */
	apply(message, now) {
		const before = this.game;
		switch (message.type) {
			case "game":
				this.game = message;
				this.clockRead = now;
				for (const side of SIDES) this.#countDown(side, message.players[side], now);
				break;
			case "moved": {
				const { ply, at, turn, result, clock, forbidden } = message;
				this.game = { ...before, moves: [...before.moves.slice(0, ply - 1), at], turn, result, clock, forbidden };
				this.clockRead = now;
				break;
			}
			case "offer":
				if (message.state === "open") this.offers.set(message.what, message.side);
				else if (this.offers.get(message.what) === message.side) this.offers.delete(message.what);
				break;
			case "presence":
				before.players[message.side].online = message.online;
				this.#countDown(message.side, message, now);
				break;
			case "said":
				this.chat.push(message);
		}
		if (this.game.result || this.game.moves.length !== before.moves.length) {
			this.pending = null;
			this.offers.delete("takeback");
		}
		if (this.game.result || message.type === "moved") this.offers.delete("draw");
	}

	/** @param {Side} side @param {{forfeit_in_ms?: number | null}} absence @param {number} now */
	#countDown(side, { forfeit_in_ms }, now) {
		this.forfeits[side] = forfeit_in_ms ? now + forfeit_in_ms : undefined;
	}

	get inPlay() {
		return !!this.game.you && !this.game.result;
	}

	get ourTurn() {
		return this.inPlay && this.game.turn === this.game.you;
	}

	/** @param {Side} side @param {number} now @returns {number | null} null with no clock */
	timeLeft(side, now) {
		const { clock, turn } = this.game;
		return clock ? Math.max(0, clock[`${side}_ms`] - (turn === side ? now - this.clockRead : 0)) : null;
	}

	/** @returns {Summary} */
	get summary() {
		const { game, variant, rows, cols, k, players, moves, result } = this.game;
		const { winner = null, reason = null } = result ?? {};
		return { game, variant, rows, cols, k, players, ply: moves.length, winner, reason };
	}
}
