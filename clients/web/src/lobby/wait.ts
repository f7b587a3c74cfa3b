import type { Connection } from "../connection/connection";
import type { Network } from "../connection/network";
import type { Game, Message, RequestOf, Welcome } from "../connection/protocol";
import { OFFLINE, type Refusal, type Reply } from "../connection/refusal";

/** A request for a game, and the unfinished games that the player had when they made it. */
export interface Wish {
  request: RequestOf<"play" | "join">;
  games: string[];
}

export interface WaitListener {
  changed(): void;
  /** The wait has ended in this game, or in this refusal. */
  ended(end: string | Refusal): void;
}

const RETRY_MS = 2000;

/** Waiting for an opponent. The server forgets a wait with its connection, so it is asked for again on the next. */
export class Wait {
  wish: Wish | null = null;
  /** When a bot steps in. */
  botAt: number | null = null;
  /** Why the server is not holding our place just now. */
  trouble: Refusal | null = null;

  #connection: Connection;
  #network: Network;
  #on: WaitListener;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(connection: Connection, network: Network, on: WaitListener) {
    this.#connection = connection;
    this.#network = network;
    this.#on = on;
  }

  get room() {
    return this.wish?.request.type === "join" ? this.wish.request.room : "";
  }

  /** Returns the server's first answer. The wish is kept only if that is `waiting`. */
  async begin(wish: Wish): Promise<Reply> {
    this.cancel();
    const reply = await this.#connection.request(wish.request);
    if (reply.type === "waiting") this.#hold(wish, reply.bot_in_ms);
    return reply;
  }

  /** Takes up the wish of a page that was reloaded. */
  restore(wish: Wish) {
    this.wish = wish;
    if (this.#connection.state === "ready") void this.#askAgain();
  }

  cancel() {
    if (this.wish) void this.#connection.request({ type: "cancel" });
    this.#drop();
  }

  resume(welcome: Welcome | null) {
    const { wish } = this;
    const missed = wish && welcome?.games.findLast((game) => !wish.games.includes(game));
    if (missed) this.#end(missed);
    else void this.#askAgain();
  }

  /** An error without an `id` is about a wait. */
  receive(message: Message) {
    if (message.type === "error" && message.id === undefined && this.wish) this.#refused(message);
  }

  /** Whether a new game is the one that we wait for, and not one that another tab has started. */
  isAnsweredBy(game: Game) {
    const request = this.wish?.request;
    if (!request) return false;
    if (game.players.x.bot || game.players.o.bot) return this.botAt !== null && this.botAt - this.#network.now() < 1000;
    if (request.type === "join") return true;
    const same = (["variant", "rows", "cols", "k"] as const).every((key) => (request[key] ?? game[key]) === game[key]);
    return (
      same &&
      (request.opening_rule ?? "none") === game.opening_rule &&
      !request.rated === !game.rated &&
      request.clock?.initial_ms === game.clock?.initial_ms
    );
  }

  async #askAgain() {
    const { wish } = this;
    clearTimeout(this.#timer);
    if (!wish) return;
    const reply = await this.#connection.request(wish.request);
    if (wish !== this.wish || reply === OFFLINE) return;
    if (reply.type === "waiting") this.#hold(wish, reply.bot_in_ms);
    else if (reply.type === "game") this.#end(reply.game);
    else if (reply.type === "error") this.#refused(reply);
  }

  #hold(wish: Wish, botInMs: number | null) {
    this.wish = wish;
    this.botAt = botInMs === null ? null : this.#network.now() + botInMs;
    this.trouble = null;
    this.#on.changed();
  }

  #refused(refusal: Refusal) {
    if (refusal.code !== "unavailable" && refusal.code !== "rate_limited") return this.#end(refusal);
    this.trouble = refusal;
    this.botAt = null;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#askAgain(), refusal.retry_after_ms ?? RETRY_MS);
    this.#on.changed();
  }

  #end(end: string | Refusal) {
    this.#drop();
    this.#on.ended(end);
  }

  #drop() {
    clearTimeout(this.#timer);
    this.wish = this.botAt = this.trouble = null;
  }
}
