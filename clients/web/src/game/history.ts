import type { Connection } from "../connection/connection";
import type { Side, Summary } from "../connection/protocol";
import { SIDES } from "../board/sides";

export const SERVER_PAGE = 50;

export interface Finished {
  summary: Summary;
  you: Side | null;
}

export const sideOf = ({ players }: Summary, id: string | undefined) =>
  SIDES.find((side) => players[side].id === id) ?? null;

/** A player's finished games, as the server lists them: latest first. */
export class History {
  entries: Finished[] = [];
  /** Whether the server may have older ones. */
  more = false;

  #connection: Connection;
  #changed: () => void;

  constructor(connection: Connection, changed: () => void) {
    this.#connection = connection;
    this.#changed = changed;
  }

  clear() {
    this.entries = [];
    this.more = false;
  }

  /** Starts again from the latest. Like the next two, it returns whether the server answered. */
  refresh() {
    return this.#load([]);
  }

  loadMore() {
    return this.#load(this.entries);
  }

  async loadAll() {
    let answered = await this.refresh();
    while (answered && this.more) answered = await this.loadMore();
    return answered;
  }

  /** These entries among those of former guests, as far back as both are known. */
  mergedWith(others: Finished[]): Finished[] {
    const ended = ({ summary }: Finished) => Date.parse(summary.finished_at ?? "") || 0;
    const last = this.entries.at(-1);
    const horizon = this.more && last ? ended(last) : 0;
    const byGame = new Map(this.entries.map((entry) => [entry.summary.game, entry]));
    for (const entry of others) {
      if (ended(entry) >= horizon && !byGame.has(entry.summary.game)) byGame.set(entry.summary.game, entry);
    }
    return others.length ? [...byGame.values()].sort((a, b) => ended(b) - ended(a)) : this.entries;
  }

  async #load(kept: Finished[]) {
    const reply = await this.#connection.request({ type: "history", before: kept.at(-1)?.summary.game });
    if (reply.type !== "games") return false;
    const player = this.#connection.player?.id;
    this.entries = [...kept, ...reply.games.map((summary) => ({ summary, you: sideOf(summary, player) }))];
    this.more = reply.games.length === SERVER_PAGE;
    this.#changed();
    return true;
  }
}
