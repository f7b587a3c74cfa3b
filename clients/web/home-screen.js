// The first screen: who you are, new games, and the lists of games.

/** @import { Client } from "./client.js" */
/** @import { Summary } from "./protocol.js" */
import { archive, finishedGames } from "./archive.js";
import { byId, html, onClick, setChildren, show, tidy } from "./dom.js";
import { pieceIcon } from "./drawing.js";
import { renderCustomForm, setUpNewGame } from "./new-game.js";
import { SIDES } from "./table.js";
import { outcomeText, playerName, settingsText, statusText, t } from "./words.js";

const REFRESH_MS = 4000;
const SERVER_PAGE = 50;
const FIRST_ROWS = 6;

/** @param {Summary} summary @param {string} note @param {boolean} [stressed] */
function row(summary, note, stressed) {
	const { game, variant, players, winner } = summary;
	const usualK = variant === "tictactoe" ? 3 : 5;
	const link = html(
		"a",
		{ href: `#game=${game}` },
		pieceIcon(variant, winner ?? "x"),
		html("b", {}, t("versus", playerName(players.x), playerName(players.o))),
		html("small", {}, settingsText({ ...summary, k: summary.k === usualK ? undefined : summary.k })),
		html("span", { class: stressed ? "tag stressed" : "tag" }, note),
	);
	return html("li", {}, link);
}

export class HomeScreen {
	#client;
	#name = byId("name", HTMLInputElement);
	/** @type {Summary[]} */
	#live = [];
	#liveAsked = 0;
	#rows = { live: FIRST_ROWS, finished: FIRST_ROWS };
	/** Where the server's next page of history starts, if it may have one. @type {string | undefined} */
	#before;

	/** @param {Client} client */
	constructor(client) {
		this.#client = client;
		setUpNewGame(client.lobby);
		this.#name.onchange = () => {
			this.#name.value = tidy(this.#name.value, 32);
			if (this.#name.value) client.connection.rename(this.#name.value);
			else this.render();
		};
		for (const list of /** @type {const} */ (["live", "finished"])) {
			onClick(`more-${list}`, () => {
				this.#rows[list] += SERVER_PAGE / 2;
				if (list === "finished" && this.#before) this.#fetchHistory(this.#before);
				this.render();
			});
		}
	}

	refresh() {
		this.#fetchLive();
		this.#fetchHistory();
	}

	render() {
		const { connection, tables } = this.#client;
		if (document.activeElement !== this.#name && connection.state === "ready") {
			this.#name.value = connection.player?.name ?? "";
		}
		renderCustomForm();
		const ongoing = [...tables.values()].filter((table) => table.inPlay || table.offers.size);
		show("ongoing", ongoing.length);
		setChildren(
			byId("ongoing-list"),
			ongoing.map(({ summary, game, inPlay, ourTurn }) =>
				row(summary, inPlay ? statusText(game) : t("rematch"), ourTurn),
			),
		);
		this.#renderList("live", this.#live, (summary) => row(summary, t("moveNumber", summary.ply)));
		this.#renderList("finished", finishedGames(), (entry) => {
			const you = SIDES.find((side) => entry.players[side].id === entry.player) ?? null;
			return row(entry, outcomeText(entry, you), entry.winner === you);
		});
		return ongoing.some((table) => table.ourTurn) ? t("yourTurn") : "";
	}

	tick() {
		if (!document.hidden && performance.now() > this.#liveAsked + REFRESH_MS) this.#fetchLive();
	}

	/** @template T @param {"live" | "finished"} list @param {T[]} entries @param {(entry: T) => Element} toRow */
	#renderList(list, entries, toRow) {
		setChildren(byId(`${list}-list`), entries.slice(0, this.#rows[list]).map(toRow));
		show(`no-${list}`, !entries.length);
		show(`more-${list}`, entries.length > this.#rows[list]);
	}

	async #fetchLive() {
		this.#liveAsked = performance.now();
		const reply = await this.#client.connection.request({ type: "list" });
		if (reply.type !== "games") return;
		this.#live = reply.games;
		this.#client.on.change();
	}

	/** @param {string} [before] */
	async #fetchHistory(before) {
		const { connection } = this.#client;
		const reply = await connection.request({ type: "history", before });
		if (reply.type !== "games" || !connection.player) return;
		archive(reply.games, connection.player.id, before);
		this.#before = reply.games[SERVER_PAGE - 1]?.game;
		this.#client.on.change();
	}
}
