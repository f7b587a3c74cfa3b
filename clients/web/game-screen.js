// A game: played, watched or replayed.

/** @import { Client } from "./client.js" */
/** @import { GameMessage as Game, OfferKind } from "./protocol.js" */
/** @typedef {Extract<import("./protocol.js").Message, {type: "moved" | "offer" | "presence" | "said"}>} GameNews */
/** @import { Table } from "./table.js" */
import { Board } from "./board.js";
import { announce, byId, enable, html, onClick, setChildren, setText, show, tidy, toast } from "./dom.js";
import { pieceIcon } from "./drawing.js";
import { linkTo } from "./route.js";
import { other, sideOfMove, SIDES } from "./table.js";
import { shareLink } from "./wait-screen.js";
import { duration, playerName, reasonText, settingsText, sideName, statusText, t } from "./words.js";

/** @type {OfferKind[]} */
const OFFERS = ["takeback", "draw", "rematch"];
const LOW_TIME_MS = 10_000;

/** @param {Game} game @param {number} ply */
const moveText = ({ players, moves }, ply) =>
	t("played", playerName(players[sideOfMove(ply - 1)]), moves[ply - 1] ?? "");

/** On a phone, chat and offers are often below the screen's edge. @param {string} id */
const outOfSight = (id) => byId(id).getBoundingClientRect().bottom > innerHeight;

export class GameScreen {
	#client;
	#board = new Board((cell) => this.#withTable((table) => this.#client.move(table, cell)));
	#slider = byId("ply", HTMLInputElement);
	#dialog = byId("resign-dialog", HTMLDialogElement);
	/** @type {Table | undefined} */
	#shown;
	/** How many moves a replay shows. */
	#ply = Infinity;
	#chatLines = 0;

	/** @param {Client} client */
	constructor(client) {
		this.#client = client;
		const bind = (/** @type {string} */ id, /** @type {(table: Table) => unknown} */ action) =>
			onClick(id, () => this.#withTable(action));
		for (const what of OFFERS) {
			bind(what, (table) => client.negotiate(table, "offer", what));
			bind(`accept-${what}`, (table) => client.negotiate(table, "accept", what));
			bind(`decline-${what}`, (table) => client.negotiate(table, "decline", what));
		}
		bind("copy-game", ({ game }) => shareLink(linkTo(`game=${game.game}`)));
		bind("resign-yes", ({ game }) => client.ask({ type: "resign", game: game.game }));
		onClick("resign", () => this.#dialog.showModal());
		this.#dialog.onclick = () => this.#dialog.close();
		addEventListener("hashchange", () => this.#dialog.close());
		onClick("first", () => this.#seek(0));
		onClick("previous", () => this.#seek(this.#slider.valueAsNumber - 1));
		onClick("next", () => this.#seek(this.#slider.valueAsNumber + 1));
		onClick("last", () => this.#seek(Infinity));
		this.#slider.oninput = () => this.#seek(this.#slider.valueAsNumber);
		byId("say").onsubmit = (event) => {
			event.preventDefault();
			this.#withTable((table) => this.#say(table));
		};
	}

	render() {
		const { table } = this.#client;
		show("table", table);
		show("loading", !table);
		if (!table) return t("starting");
		const { game } = table;
		const arrived = table !== this.#shown;
		const focused = document.activeElement;
		if (arrived) {
			[this.#shown, this.#ply, this.#chatLines] = [table, Infinity, 0];
			byId("chat-log").replaceChildren();
			announce(`${t("versus", playerName(game.players.x), playerName(game.players.o))}. ${statusText(game)}`);
		}
		byId("table").dataset.state = game.result ? "over" : table.ourTurn ? "ours" : game.you ? "theirs" : "watching";
		setText("status", statusText(game));
		setText("detail", reasonText(game) || (game.moves.length ? moveText(game, game.moves.length) : ""));
		setText("settings", (game.you || game.result ? "" : `${t("watching")} · `) + settingsText(game));
		this.#renderBoard(table);
		this.#renderActions(table);
		this.#renderChat(table);
		for (const side of SIDES) {
			setChildren(byId(`piece-${side}`), [pieceIcon(game.variant, side)]);
			setText(`name-${side}`, playerName(game.players[side]));
			byId(`player-${side}`).classList.toggle("active", (game.turn ?? game.result?.winner) === side);
		}
		this.tick();
		// A button that has just gone must not strand the keyboard.
		if (arrived || focused?.closest("[hidden]")) this.#board.focus();
		return statusText(game);
	}

	tick() {
		const { table } = this.#client;
		if (!table) return;
		const [{ game }, now] = [table, performance.now()];
		for (const side of SIDES) {
			const [left, forfeit] = [table.timeLeft(side, now), table.forfeits[side]];
			const away = !game.result && !game.players[side].online;
			const role = sideName(game.variant, side) + (side === game.you ? ` · ${t("you")}` : "");
			setText(`role-${side}`, !away ? role : forfeit ? t("awayFor", duration(forfeit - now)) : t("away"));
			byId(`role-${side}`).classList.toggle("urgent", away);
			show(`clock-${side}`, left !== null);
			setText(`clock-${side}`, duration(left ?? 0));
			byId(`clock-${side}`).classList.toggle("urgent", (left ?? 0) < LOW_TIME_MS);
		}
	}

	/** Tells of what has just happened. @param {Table} table @param {Game | GameNews} news @param {Game} before */
	report(table, news, before) {
		const { game } = table;
		const status = `${statusText(game)}. ${reasonText(game)}`;
		if (table !== this.#client.table) return;
		if (news.type === "moved") announce(`${moveText(game, news.ply)} ${status}`);
		else if (news.type === "game") {
			if (game.moves.length < before.moves.length) toast(t("tookBack"));
			if (game.moves.length !== before.moves.length || game.turn !== before.turn) announce(status);
		} else {
			const name = playerName(game.players[news.side]);
			if (news.type === "presence") announce(t(news.online ? "returned" : "left", name));
			if (news.type !== "offer") return;
			if (news.state === "declined") toast(t("declined", playerName(game.players[other(news.side)])));
			if (news.state !== "open" || news.side === game.you) return;
			(outOfSight(game.result ? "afterwards" : "playing") ? toast : announce)(t(`offer.${news.what}`, name));
		}
	}

	/** @param {(table: Table) => unknown} action */
	#withTable(action) {
		if (this.#client.table) action(this.#client.table);
	}

	/** @param {number} ply */
	#seek(ply) {
		this.#ply = ply;
		this.render();
		const shown = this.#slider.valueAsNumber;
		this.#withTable(({ game }) => announce(shown ? moveText(game, shown) : t("moveNumber", 0)));
	}

	/** @param {Table} table */
	#renderBoard({ game, pending, ourTurn }) {
		const moves = game.moves.slice(0, this.#ply);
		const atEnd = moves.length === game.moves.length;
		const mover = ourTurn && !pending ? game.you : null;
		this.#board.render({ ...game, moves, mover, line: atEnd ? game.result?.line : [], pending: pending?.at });
		show("replay", game.result && game.moves.length);
		this.#slider.max = `${game.moves.length}`;
		this.#slider.value = `${moves.length}`;
		setText("ply-count", `${moves.length}/${game.moves.length}`);
		for (const id of ["first", "previous"]) enable(id, moves.length);
		for (const id of ["next", "last"]) enable(id, !atEnd);
	}

	/** @param {Table} table */
	#renderActions({ game, offers, inPlay }) {
		show("playing", inPlay);
		show("afterwards", !inPlay);
		show("rematch", game.you && game.result);
		show("offered", game.you && [...offers.values()].includes(game.you));
		if (!inPlay) this.#dialog.close();
		for (const what of OFFERS) {
			const side = offers.get(what);
			show(`offer-${what}`, side && side !== game.you);
			if (side) setText(`offer-${what}-text`, t(`offer.${what}`, playerName(game.players[side])));
			enable(what, !side && (what !== "takeback" || game.moves.length > (game.you === "x" ? 0 : 1)));
		}
		byId("sgf", HTMLAnchorElement).href = `games/${game.game}.sgf`;
		byId("sgf", HTMLAnchorElement).download = `inarow-${game.game}.sgf`;
	}

	/** @param {Table} table */
	#renderChat({ game, chat }) {
		show("chat", game.you && !game.players[other(game.you)].bot);
		const log = byId("chat-log");
		for (const { side, text } of chat.slice(this.#chatLines)) {
			const speaker = html("span", { class: "unseen" }, `${playerName(game.players[side])}: `);
			log.append(html("p", { class: side === game.you ? "ours" : "" }, speaker, html("bdi", {}, text)));
			log.scrollTop = log.scrollHeight;
			if (side !== game.you && outOfSight("chat-log")) toast(speaker.textContent + text);
		}
		this.#chatLines = chat.length;
	}

	/** @param {Table} table */
	async #say({ game }) {
		const input = byId("message", HTMLInputElement);
		const text = tidy(input.value, 280);
		input.value = "";
		if (text && !(await this.#client.ask({ type: "say", game: game.game, text }))) input.value ||= text;
	}
}
