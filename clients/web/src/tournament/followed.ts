import type { Connection } from "../connection/connection";
import type { Network } from "../connection/network";
import type { Message, Tournament } from "../connection/protocol";
import { OFFLINE, type Refusal } from "../connection/refusal";
import { Boards } from "./boards";
import { merged } from "./results";

const SHORTEST_PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 30_000;
/** A class shares one address and its 50 requests a second. At this pace its pages together use ten of them. */
const PAUSE_FOR_EACH_ENTRANT_MS = 100;
/** There is only one organizer and one projector, so they may ask more often. */
const ORGANIZERS_PAUSE_FOR_EACH_ENTRANT_MS = 10;
const RETRY_MS = 3000;

/** The tournament on the screen. The WebSocket tells of each change, and HTTP has the lists whole. */
export class Followed {
  readonly id: string;
  readonly boards: Boards;
  /** The latest that is known, with the lists as whole as they have been read. */
  tournament: Tournament | undefined;
  /** Why it cannot be shown. */
  refusal: Refusal | null = null;

  #connection: Connection;
  #network: Network;
  #changed: () => void;
  #cut: Tournament | undefined;
  #whole: Tournament | undefined;
  #isProjected = false;
  #isStale = false;
  /** It holds during a fetch, and for the pause after it. */
  #isResting = false;
  #isStopped = false;

  constructor(
    id: string,
    known: Tournament | undefined,
    connection: Connection,
    network: Network,
    changed: () => void,
  ) {
    this.id = id;
    this.tournament = known;
    this.boards = new Boards(connection, network, changed);
    this.#connection = connection;
    this.#network = network;
    this.#changed = changed;
  }

  async ask() {
    const reply = await this.#connection.request({ type: "tournament", tournament: this.id, follow: true });
    if (reply.type !== "error" || reply === OFFLINE) return;
    const isGone = reply.code === "no_such_tournament" || reply.field === "tournament";
    if (isGone) this.tournament = undefined;
    else setTimeout(() => this.#isStopped || this.ask(), reply.retry_after_ms ?? RETRY_MS);
    this.refusal = isGone ? { ...reply, code: "no_such_tournament" } : reply;
    this.#changed();
  }

  resume() {
    this.boards.resume();
    void this.ask();
  }

  stop() {
    this.#isStopped = true;
    this.boards.stop();
    if (this.#cut) void this.#connection.request({ type: "tournament", tournament: this.id, follow: false });
  }

  project(isProjected: boolean) {
    this.#isProjected = isProjected;
  }

  receive(message: Message) {
    this.boards.receive(message);
    if (message.type !== "tournament" || message.tournament !== this.id) return;
    this.#cut = message;
    this.refusal = null;
    // Until a game is paired, a small tournament's message leaves nothing out.
    this.#isStale = message.round > 0 || message.standings.length < message.entered;
    this.tournament = merged(message, this.#whole);
    this.boards.choose(message.pairings);
    void this.refresh();
  }

  /** Reads the whole lists, if they have changed, the page can be seen, and the last reading is long enough ago. */
  async refresh() {
    if (!this.#isStale || this.#isResting || this.#isStopped || !this.#network.isVisible()) return;
    this.#isStale = false;
    this.#isResting = true;
    const { value } = await this.#network.fetch<Tournament>(`tournaments/${this.id}`);
    if (this.#isStopped) return;
    if (value) this.#whole = value;
    else this.#isStale = true;
    if (this.#cut) this.tournament = merged(this.#cut, this.#whole);
    this.#changed();
    setTimeout(() => {
      this.#isResting = false;
      void this.refresh();
    }, this.#pause);
  }

  get #pause() {
    const isPrivileged = this.#isProjected || this.#cut?.organizer.id === this.#connection.player?.id;
    const each = isPrivileged ? ORGANIZERS_PAUSE_FOR_EACH_ENTRANT_MS : PAUSE_FOR_EACH_ENTRANT_MS;
    const pause = Math.min(Math.max((this.#cut?.entered ?? 0) * each, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS);
    // Every page hears of a change at the same moment, so chance spreads them out.
    return pause * (1 + Math.random() / 4);
  }
}
