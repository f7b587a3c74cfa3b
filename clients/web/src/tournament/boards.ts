import type { Connection } from "../connection/connection";
import type { Network } from "../connection/network";
import type { Message, Pairing } from "../connection/protocol";
import { isNews } from "../game/games";
import { Table } from "../game/table";

const BOARDS = 6;
/** Bots can finish games faster than anyone can look at them, or than a connection may ask to watch. */
const CHANGE_MS = 1000;

const gamesOf = (pairings: Pairing[]) => pairings.flatMap(({ game }) => game ?? []);

/** A few of a tournament's games, watched live. */
export class Boards {
  /** The games' ids, in their places on the screen. */
  #places: string[] = [];
  #tables = new Map<string, Table>();
  #pairings: Pairing[] = [];
  #isDue = false;
  #timer?: ReturnType<typeof setTimeout>;
  #connection: Connection;
  #network: Network;
  #changed: () => void;

  constructor(connection: Connection, network: Network, changed: () => void) {
    this.#connection = connection;
    this.#network = network;
    this.#changed = changed;
  }

  get tables() {
    return this.#places.flatMap((id) => this.#tables.get(id) ?? []);
  }

  /**
   * Takes the present round's pairings.
   * A board keeps its place while its game goes on, and afterwards until another game needs it or its round is over.
   */
  choose(pairings: Pairing[]) {
    this.#pairings = pairings;
    this.#isDue = true;
    if (!this.#timer) this.#change();
  }

  resume() {
    for (const game of this.#places) void this.#connection.request({ type: "watch", game });
  }

  stop() {
    clearTimeout(this.#timer);
    for (const game of this.#places.splice(0)) this.#drop(game);
  }

  receive(message: Message) {
    if (!isNews(message) || !this.#places.includes(message.game)) return;
    const [table, now] = [this.#tables.get(message.game), this.#network.now()];
    if (table) table.apply(message, now);
    else if (message.type === "game") {
      this.#tables.set(message.game, new Table(message, now, this.#connection, this.#changed));
    }
  }

  #change() {
    this.#timer = undefined;
    if (!this.#isDue) return;
    this.#isDue = false;
    const inPlay = gamesOf(this.#pairings.filter(({ points }) => !points));
    const waiting = inPlay.filter((game) => !this.#places.includes(game));
    if (!waiting.length) return;
    const recent = gamesOf(this.#pairings);
    const before = this.#places;
    const heirOf = (game: string) => waiting.shift() ?? (recent.includes(game) ? game : []);
    this.#places = [...before.flatMap((game) => (inPlay.includes(game) ? game : heirOf(game))), ...waiting];
    this.#places.splice(BOARDS);
    for (const game of before) if (!this.#places.includes(game)) this.#drop(game);
    for (const game of this.#places) if (!before.includes(game)) void this.#connection.request({ type: "watch", game });
    this.#timer = setTimeout(() => this.#change(), CHANGE_MS);
    this.#changed();
  }

  #drop(game: string) {
    this.#tables.delete(game);
    void this.#connection.request({ type: "unwatch", game });
  }
}
