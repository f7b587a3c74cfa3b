import { Connection } from "../connection/connection";
import type { Network } from "../connection/network";
import type { Game, Message, ReviewMessage } from "../connection/protocol";
import { OFFLINE, type Refusal } from "../connection/refusal";
import { parsePlayed, type Played, playedOf } from "./played";
import { Trial } from "./trial";

const RETRY_MS = 5000;
const PASSING = ["rate_limited", "unavailable"];

/**
 * The review on the screen, and where in it the user is. It has a connection of its own: replies come in order, so an
 * analysis on the player's would hold up their moves.
 */
export class Review {
  /** A game's id, or a record's moves. */
  readonly subject: string;
  readonly connection: Connection;
  played: Played | null;
  /** Only a game of this server has this. */
  game: Game | null = null;
  progress: Pick<ReviewMessage, "moves" | "done"> = { moves: [], done: false };
  refusal: Refusal | null = null;
  /** Whether the board shows the better line in place of the move at `ply`. */
  showsBetter = false;
  trial: Trial | null = null;
  /** The puzzles that have been solved, by their ply. */
  solved = new Set<number>();

  #ply = Infinity;
  #changed: () => void;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(subject: string, network: Network, token: () => string | undefined, changed: () => void) {
    this.subject = subject;
    this.played = parsePlayed(subject);
    this.#changed = changed;
    this.connection = new Connection(
      network,
      { hello: () => ({ token: token() }), accepted: () => {}, refused: () => false },
      { changed, message: (message) => this.#receive(message), ready: () => void this.ask() },
    );
  }

  /** How many of the game's moves are shown. */
  get ply() {
    return Math.min(this.#ply, this.played?.moves.length ?? 0);
  }

  /** What the engine says of the last move that is shown. */
  get judged() {
    return this.progress.moves[this.ply - 1];
  }

  /** The moves that mattered. */
  get marked() {
    return this.progress.moves.flatMap(({ verdict, ...move }) => (verdict ? { ...move, verdict } : []));
  }

  get puzzles() {
    return this.marked.filter(({ verdict }) => verdict === "missed_win");
  }

  /** The game's moves that are on the board, outside a trial. */
  get moves() {
    return this.played?.moves.slice(0, this.ply - +this.showsBetter) ?? [];
  }

  /** The server works a review out only once, so asking again is cheap. */
  async ask() {
    clearTimeout(this.#timer);
    if (!this.played) {
      const reply = await this.connection.request({ type: "watch", game: this.subject });
      if (reply.type === "error") return this.#refuse(reply);
    }
    const about = this.played && !this.game ? this.played : { game: this.subject };
    const reply = await this.connection.request({ type: "review", ...about });
    if (reply.type === "error") this.#refuse(reply);
  }

  close() {
    clearTimeout(this.#timer);
    this.trial?.stop();
    this.connection.close();
  }

  seek(ply: number, showsBetter = false) {
    this.trial?.stop();
    this.trial = null;
    this.#ply = ply;
    this.showsBetter = showsBetter && !!this.judged;
    this.#changed();
  }

  /** Plays a move of the user's own on the position that is shown. */
  async play(at: string) {
    const trial = this.trial ?? this.#begin(false);
    const { ply } = this;
    await trial?.play(at);
    if (trial?.isSolved) this.solved.add(ply);
    this.#changed();
  }

  /** Sets the first missed win that comes after this ply. */
  setPuzzle(after: number) {
    const puzzle = this.puzzles.find(({ ply }) => ply > after);
    if (!puzzle) return;
    this.seek(puzzle.ply, true);
    this.#begin(true);
    this.#changed();
  }

  #begin(isPuzzle: boolean) {
    if (!this.played) return null;
    const { moves } = this;
    const next = this.progress.moves[moves.length];
    const first = { moves, line: next?.line ?? [], forcedIn: next?.forced_in ?? null };
    return (this.trial = new Trial(this.played, first, isPuzzle, this.connection, this.#changed));
  }

  /** This connection hears of all of the player's games, but of no other review. */
  #receive(message: Message) {
    if (message.type === "review") {
      this.progress = message;
      this.refusal = null;
    } else if (message.type === "game" && message.game === this.subject && message.result) {
      this.game = message;
      this.played = playedOf(message);
    }
  }

  #refuse(refusal: Refusal) {
    if (refusal === OFFLINE) return;
    const isMistyped = refusal.code === "bad_request";
    this.refusal = isMistyped ? { ...refusal, code: this.played ? "bad_moves" : "no_such_game" } : refusal;
    if (PASSING.includes(refusal.code)) this.#timer = setTimeout(() => this.ask(), refusal.retry_after_ms ?? RETRY_MS);
    this.#changed();
  }
}
