import { lengthOf, tidy } from "../app/typed";
import { cellName } from "../board/cells";
import { other, sideOfMove, SIDES } from "../board/sides";
import type { Connection } from "../connection/connection";
import type { Game, MessageOf, OfferKind, OpeningOption, Person, Side } from "../connection/protocol";
import { badField, OFFLINE, type Outcome, outcomeOf } from "../connection/refusal";
import { LENGTHS, PROPOSAL_SIZE } from "../opening/stage";
import { imagesOf } from "../opening/symmetry";

export type GameNews = MessageOf<"game" | "moved" | "offer" | "presence" | "said" | "renamed">;

export interface ChatLine {
  speaker: Person;
  ours: boolean;
  text: string;
  delivered: boolean;
}

/** One game as this page knows it, and what a player can do in it. Whatever outlasts a message names people, not colours. */
export class Table {
  game: Game;
  /** The open offers, and who made each. */
  offers = new Map<OfferKind, "us" | "them">();
  /** Shared with the games that this one is a rematch of. */
  chat: ChatLine[] = [];
  /** Our move, until the server answers it. */
  pending: { at: string; ply: number } | null = null;
  /** The fifth moves that we have marked so far, while we put a proposal together. */
  proposal: string[] | null = null;
  mayRematch = true;
  /** It has just taken another screen's place, so a click or a key may be meant for that. */
  isSudden = false;

  #connection: Connection;
  #changed: () => void;
  /** When the game's clock and turn limit were true. */
  #readAt = 0;
  /** When each absent player forfeits, by id. */
  #forfeits = new Map<string, number>();

  constructor(game: Game, now: number, connection: Connection, changed: () => void) {
    this.game = game;
    this.#connection = connection;
    this.#changed = changed;
    this.apply(game, now);
  }

  get id() {
    return this.game.game;
  }

  get inPlay() {
    return !!this.game.you && !this.game.result;
  }

  get ourTurn() {
    return this.inPlay && this.game.turn === this.game.you;
  }

  get opponent() {
    return this.game.you && this.game.players[other(this.game.you)];
  }

  /** Whether a player may yet have their first turn to take. */
  get isStarting() {
    return this.game.moves.length < 2 || !!this.game.stone;
  }

  get mayAbort() {
    const { tournament, moves, opening_rule } = this.game;
    return this.inPlay && !tournament && moves.length < LENGTHS[opening_rule].tooLateToAbort;
  }

  get mayTakeBack() {
    const { rated, stone, moves, you, opening_rule } = this.game;
    return (
      !rated && !stone && moves.some((_, index) => index >= LENGTHS[opening_rule].fixed && sideOfMove(index) === you)
    );
  }

  offerToUs(what: OfferKind) {
    return this.offers.get(what) === "them";
  }

  /** Null with no clock. A turn that has a limit of its own is off the clock. */
  timeLeft(side: Side, now: number) {
    const { clock, turn } = this.game;
    const running = turn === side && this.turnLeft(now) === null;
    return clock ? Math.max(0, clock[`${side}_ms`] - (running ? now - this.#readAt : 0)) : null;
  }

  /** The time until this turn ends the game, by a limit other than the clock. */
  turnLeft(now: number) {
    const limit = this.game.turn_limit_ms;
    return typeof limit === "number" ? Math.max(0, limit - (now - this.#readAt)) : null;
  }

  graceLeft(side: Side, now: number) {
    const forfeit = this.#forfeits.get(this.game.players[side].id);
    return forfeit === undefined ? null : Math.max(0, forfeit - now);
  }

  apply(news: GameNews, now: number) {
    const before = this.game;
    switch (news.type) {
      case "game":
        this.game = { ...news, rematch: news.rematch ?? before.rematch };
        this.#readAt = now;
        for (const side of SIDES) this.#countDown(side, news.players[side].forfeit_in_ms, now);
        break;
      case "moved": {
        const { ply, at, you, turn, result, clock = null, forbidden, turn_limit_ms } = news;
        const { players = before.players, stone, allowed, options } = news;
        const moves = [...before.moves.slice(0, ply - 1), at];
        this.game = {
          ...before,
          moves,
          you,
          turn,
          result,
          clock,
          forbidden,
          turn_limit_ms,
          players,
          stone,
          allowed,
          options,
        };
        this.#readAt = now;
        break;
      }
      case "offer": {
        const maker = news.side === before.you ? "us" : "them";
        if (news.state === "open") this.offers.set(news.what, maker);
        else if (this.offers.get(news.what) === maker) this.offers.delete(news.what);
        break;
      }
      case "presence":
        this.#amend(news.side, { online: news.online });
        this.#countDown(news.side, news.forfeit_in_ms, now);
        break;
      case "renamed":
        this.#amend(news.side, news.player);
        break;
      case "said":
        this.chat.push({
          speaker: before.players[news.side],
          ours: news.side === before.you,
          text: news.text,
          delivered: news.delivered !== false,
        });
    }
    if (this.game.result || this.game.moves.length !== before.moves.length) {
      this.pending = null;
      this.offers.delete("takeback");
    }
    if (!this.ourTurn || !this.game.options?.includes("propose")) this.proposal = null;
    if (this.game.result || news.type === "moved") this.offers.delete("draw");
  }

  /** Shows a player's new name, which the server announces only in unfinished games. */
  rename(person: Person) {
    for (const side of SIDES) if (this.game.players[side].id === person.id) this.#amend(side, person);
  }

  async move(at: string): Promise<Outcome> {
    if (this.proposal) return this.#mark(this.proposal, at);
    if (this.game.allowed?.includes(at) === false) return { type: "error", code: "not_allowed", request: "move" };
    this.pending = { at, ply: this.#nextPly };
    this.#changed();
    return this.sendPending();
  }

  /** With its `ply`, a move is safe to send again, so one that meets no connection stays pending. */
  async sendPending(): Promise<Outcome> {
    const { pending } = this;
    if (!pending) return null;
    const reply = await this.#connection.request({ type: "move", game: this.id, ...pending });
    if (reply === OFFLINE) return null;
    if (this.pending === pending) this.pending = null;
    this.#changed();
    return outcomeOf(reply);
  }

  async choose(option: OpeningOption): Promise<Outcome> {
    return outcomeOf(await this.#connection.request({ type: "choose", game: this.id, ply: this.#nextPly, option }));
  }

  /** Null gives the proposal up. */
  setProposal(cells: string[] | null) {
    this.proposal = cells;
    this.#changed();
  }

  async propose(): Promise<Outcome> {
    const cells = this.proposal ?? [];
    return outcomeOf(await this.#connection.request({ type: "propose", game: this.id, ply: this.#nextPly, cells }));
  }

  async negotiate(type: "offer" | "accept" | "decline", what: OfferKind): Promise<Outcome> {
    // It is marked first, because a bot's answer can come before the reply.
    const marked = type === "offer" && !this.offers.has(what);
    if (marked) this.offers.set(what, "us");
    this.#changed();
    const refusal = outcomeOf(await this.#connection.request({ type, game: this.id, what }));
    const spent = type === "offer" ? marked && refusal : refusal !== OFFLINE && this.offerToUs(what);
    if (spent) this.offers.delete(what);
    this.#changed();
    return refusal;
  }

  async end(type: "resign" | "abort"): Promise<Outcome> {
    return outcomeOf(await this.#connection.request({ type, game: this.id }));
  }

  async say(typed: string): Promise<Outcome> {
    const text = tidy(typed);
    if (!text) return null;
    if (lengthOf(text) > 280) return badField("text");
    return outcomeOf(await this.#connection.request({ type: "say", game: this.id, text }));
  }

  get #nextPly() {
    return this.game.moves.length + 1;
  }

  #mark(marked: string[], at: string): Outcome {
    const others = marked.filter((cell) => cell !== at);
    const twin = imagesOf(at, this.game.moves).find((image) => others.includes(image));
    if (twin) return { type: "error", code: "symmetric", values: [cellName(twin, this.game.rows)] };
    if (others.length === PROPOSAL_SIZE) return { type: "error", code: "proposal_full" };
    this.setProposal(marked.includes(at) ? others : [...marked, at]);
    return null;
  }

  #amend(side: Side, fields: Partial<Game["players"][Side]>) {
    const { players } = this.game;
    this.game = { ...this.game, players: { ...players, [side]: { ...players[side], ...fields } } };
  }

  #countDown(side: Side, forfeitInMs: number | null | undefined, now: number) {
    const { id } = this.game.players[side];
    if (typeof forfeitInMs === "number") this.#forfeits.set(id, now + forfeitInMs);
    else this.#forfeits.delete(id);
  }
}
