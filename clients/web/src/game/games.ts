import type { Connection } from "../connection/connection";
import type { Network } from "../connection/network";
import type { Game, Message, Welcome } from "../connection/protocol";
import { OFFLINE, type Refusal } from "../connection/refusal";
import { SIDES } from "../board/sides";
import { type GameNews, Table } from "./table";

export interface GamesListener {
  changed(): void;
  refused(refusal: Refusal): void;
  news(table: Table, news: GameNews, before: Game): void;
  /** An unfinished game of ours that is new to this page. `previous` is the game that it is a rematch of. */
  started(table: Table, previous: Table | undefined): void;
  /** An offer of ours did not outlast a lost connection. */
  offerLapsed(table: Table): void;
}

const REMATCH_LOOK_MS = 2000;
const REMATCH_LOOKS = 90;

const NEWS: unknown[] = ["game", "moved", "offer", "presence", "said", "renamed"] satisfies GameNews["type"][];
export const isNews = (message: Message): message is GameNews => NEWS.includes(message.type);
const pairOf = ({ players }: Game) => `${SIDES.map((side) => players[side].bot ?? players[side].id).sort()}`;

/** One player's games, and the one that is on the screen, kept in step with the server. */
export class Games {
  tables = new Map<string, Table>();
  /** Why the game on the screen cannot be shown. */
  refusal: Refusal | null = null;

  #connection: Connection;
  #network: Network;
  #on: GamesListener;
  #player: string | undefined;
  #shown = "";

  constructor(connection: Connection, network: Network, on: GamesListener) {
    this.#connection = connection;
    this.#network = network;
    this.#on = on;
  }

  /** Follows this game, and stops watching the one before. Empty follows none. */
  show(id: string) {
    const left = this.tables.get(this.#shown);
    if (id === this.#shown) return;
    if (left && !left.game.you) {
      this.tables.delete(left.id);
      void this.#connection.request({ type: "unwatch", game: left.id });
    }
    this.#shown = id;
    this.refusal = null;
    if (id && !this.tables.has(id) && this.#connection.state !== "connecting") void this.#fetch(id);
  }

  /** After a sleep, the clocks on the screen are wrong. */
  refresh() {
    if (this.tables.has(this.#shown)) void this.#fetch(this.#shown);
  }

  /** The server sends the unfinished games by itself. Any other that we follow may have ended in our absence. */
  resume(welcome: Welcome | null) {
    if (welcome?.player.id !== this.#player) {
      for (const table of this.tables.values()) if (table.game.you) this.tables.delete(table.id);
    }
    this.#player = welcome?.player.id;
    const stale = new Set(this.#shown ? [this.#shown] : []);
    for (const table of this.tables.values()) {
      if (table.inPlay || table.offers.size) stale.add(table.id);
      void table.sendPending().then((refusal) => refusal && this.#on.refused(refusal));
      if (table.offers.size) void this.#recheckOffers(table);
    }
    for (const id of stale) if (!welcome?.games.includes(id)) void this.#fetch(id);
  }

  receive(message: Message) {
    if (message.type === "player") for (const table of this.tables.values()) table.rename(message.player);
    if (!isNews(message)) return;
    const table = this.tables.get(message.game);
    if (table) {
      const before = table.game;
      table.apply(message, this.#network.now());
      if (message.type === "renamed") for (const each of this.tables.values()) each.rename(message.player);
      const { result, you, tournament } = table.game;
      if (result && !before.result && !you && !tournament) this.#lookForRematch(table.id, REMATCH_LOOKS);
      this.#on.news(table, message, before);
    } else if (message.type === "game" && (message.you || message.game === this.#shown)) this.#add(message);
  }

  #add(game: Game) {
    const table = new Table(game, this.#network.now(), this.#connection, this.#on.changed);
    const previous = table.inPlay ? this.#rematchedBy(game) : undefined;
    if (previous) {
      previous.game = { ...previous.game, rematch: game.game };
      previous.offers.clear();
      table.chat = previous.chat;
    }
    this.tables.set(table.id, table);
    if (table.inPlay) this.#on.started(table, previous);
  }

  #rematchedBy(game: Game) {
    return [...this.tables.values()].find(
      (old) => old.game.rematch === game.game || (old.offers.has("rematch") && pairOf(old.game) === pairOf(game)),
    );
  }

  /** The server tells spectators nothing once a game is over, so they ask for a while. */
  #lookForRematch(id: string, looksLeft: number) {
    setTimeout(async () => {
      if (id !== this.#shown || this.tables.get(id)?.game.rematch || !looksLeft) return;
      await this.#connection.request({ type: "watch", game: id });
      this.#lookForRematch(id, looksLeft - 1);
    }, REMATCH_LOOK_MS);
  }

  /** The offers that are still open follow `welcome`, so they have all come once a later request is answered. */
  async #recheckOffers(table: Table) {
    const ours = [...table.offers].filter(([, maker]) => maker === "us").map(([what]) => what);
    const { moves } = table.game;
    table.offers.clear();
    if (!ours.length || (await this.#connection.request({ type: "watch", game: table.id })) === OFFLINE) return;
    const overtaken = (what: string) =>
      what === "rematch" ? table.game.rematch : table.game.result || table.game.moves.length !== moves.length;
    if (ours.some((what) => !table.offers.has(what) && !overtaken(what))) this.#on.offerLapsed(table);
  }

  async #fetch(id: string) {
    const reply = await this.#connection.request({ type: "watch", game: id });
    if (reply.type !== "error" || reply === OFFLINE) return;
    const gone = reply.code === "no_such_game" || reply.field === "game";
    if (gone) this.tables.delete(id);
    else setTimeout(() => id === this.#shown && this.#fetch(id), reply.retry_after_ms ?? 3000);
    if (id === this.#shown) this.refusal = gone ? { ...reply, code: "no_such_game" } : reply;
    this.#on.changed();
  }
}
