import { sideOfMove } from "../board/sides";
import type { Connection } from "../connection/connection";
import type { AnalysisMessage, Result, Side } from "../connection/protocol";
import { OFFLINE, type Refusal } from "../connection/refusal";
import type { Played } from "./played";

/** Before a puzzle's move is turned down, the engine gets all the time that the server allows. */
const THOROUGH_MS = 2000;
const GLANCE_MS = 100;
const RETRIES = 3;
const LONGEST_RETRY_MS = 3000;
const ILLEGAL: Refusal = { type: "error", code: "illegal" };

/** A position with the user to move, and what the engine thinks of it for them. */
export interface Step {
  moves: string[];
  /** The best play from here. */
  line: string[];
  win?: number;
  forcedIn: number | null;
  forbidden?: string[];
  outcome?: Result;
}

/** Moves of the user's own, each answered by the engine. In a puzzle, only those that keep a forced win stand. */
export class Trial {
  readonly isPuzzle: boolean;
  readonly side: Side;
  readonly first: Step;
  /** The move that the engine is thinking about. */
  pending: string | null = null;
  /** The last move that was tried, if it let the win go. */
  missed: string | null = null;
  refusal: Refusal | null = null;
  showsLine = false;

  #later: Step[] = [];
  #rules: Played;
  #connection: Connection;
  #changed: () => void;
  #isStopped = false;

  constructor(rules: Played, first: Step, isPuzzle: boolean, connection: Connection, changed: () => void) {
    this.isPuzzle = isPuzzle;
    this.side = sideOfMove(first.moves.length);
    this.first = first;
    this.#rules = rules;
    this.#connection = connection;
    this.#changed = changed;
  }

  get step() {
    return this.#later.at(-1) ?? this.first;
  }

  get mayPlay() {
    return !this.pending && !this.step.outcome;
  }

  get mayUndo() {
    return !this.pending && this.#later.length > 0;
  }

  get isSolved() {
    return this.isPuzzle && this.step.outcome?.winner === this.side;
  }

  async play(at: string) {
    if (!this.mayPlay) return;
    this.#clear();
    this.pending = at;
    this.#changed();
    const next = this.step.forbidden?.includes(at) ? ILLEGAL : await this.#answer(at);
    this.pending = null;
    if (!next) this.missed = at;
    else if ("code" in next) this.refusal = next;
    else this.#later.push(next);
    this.#changed();
  }

  undo() {
    if (!this.mayUndo) return;
    this.#clear();
    this.#later.pop();
    this.#changed();
  }

  showLine(shows: boolean) {
    this.showsLine = shows;
    this.#changed();
  }

  stop() {
    this.#isStopped = true;
  }

  #clear() {
    this.missed = this.refusal = null;
    this.showsLine = false;
  }

  /** Null if the move does not solve the puzzle. */
  async #answer(at: string): Promise<Step | Refusal | null> {
    const moves = [...this.step.moves, at];
    const isProven = (this.step.forcedIn ?? 0) > 0 && this.step.line[0] === at;
    let analysis = await this.#analyse(moves);
    const isInDoubt = !("code" in analysis) && analysis.lines[0]?.forced_in === null;
    if (this.isPuzzle && isInDoubt && !isProven) analysis = await this.#analyse(moves, THOROUGH_MS);
    if ("code" in analysis) return analysis;

    const { lines, outcome } = analysis;
    const keepsWin = outcome ? outcome.winner === this.side : isProven || (lines[0]?.forced_in ?? 0) < 0;
    if (this.isPuzzle && !keepsWin) return null;
    if (!lines[0]) return { moves, line: [], forcedIn: null, outcome };

    // The page has no rules of its own, so it asks whether the answer has ended the game, and what is forbidden now.
    const { moves: line, win, forced_in } = lines[0];
    const answered = [...moves, ...line.slice(0, 1)];
    const after = await this.#analyse(answered, GLANCE_MS);
    if ("code" in after) return after;
    const [glance] = after.lines;
    const view =
      glance && (glance.forced_in !== null || line.length < 2)
        ? { line: glance.moves, win: glance.win, forcedIn: glance.forced_in }
        : // A win for the engine is one of its moves nearer now.
          { line: line.slice(1), win: 1 - win, forcedIn: forced_in && (forced_in > 0 ? 1 - forced_in : -forced_in) };
    return { moves: answered, ...view, forbidden: after.forbidden, outcome: after.outcome };
  }

  /** A class shares its address's allowance, so a short wait for it is taken in silence. */
  async #analyse(moves: string[], think_ms?: number): Promise<AnalysisMessage | Refusal> {
    for (let retries = RETRIES; !this.#isStopped; retries--) {
      const reply = await this.#connection.request({ type: "analyse", ...this.#rules, moves, think_ms });
      if (reply.type !== "error") return reply.type === "analysis" ? reply : OFFLINE;
      const wait = reply.retry_after_ms ?? Infinity;
      if (!retries || wait > LONGEST_RETRY_MS) return reply.field === "moves" ? ILLEGAL : reply;
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
    return OFFLINE;
  }
}
