import type { Network } from "./network";
import type { Message, Person, Request, Welcome } from "./protocol";
import { OFFLINE, type Refusal, type Reply } from "./refusal";
import { Socket } from "./socket";

const REPLACED = 4001;
/** A quiet line is pinged after the first of these, and counts as lost after the second. */
const QUIET_MS = 2000;
const SILENT_MS = 2200;
const PROBE_MS = 800;
/** How long a silent socket has to speak, once the server is known to be reachable. */
const LAST_CHANCE_MS = 300;
/** Hashing a password, or a search, can hold up every later reply. */
const SLOW_REQUESTS: unknown[] = ["register", "change_password", "erase_me", "analyse"];
const SLOW_MS = 30_000;

export interface Credentials {
  hello(): { token?: string; name?: string };
  accepted(welcome: Welcome, sent: string | undefined): void;
  /** Drops what the server refused. Returns whether another `hello` is worth trying. */
  refused(refusal: Refusal, sent: string | undefined): boolean;
}

export interface ConnectionListener {
  changed(): void;
  message(message: Message): void;
  /** A new socket is in use. `welcome` is null if the server admits us only as a spectator. */
  ready(welcome: Welcome | null): void;
}

/** A player's line to the server: it says hello, notices silence, and comes back by itself. */
export class Connection {
  /** `silent` is a socket that may yet speak. `replaced` is final until `open`. */
  state: "connecting" | "ready" | "silent" | "lost" | "replaced" = "connecting";
  /** Who we are, or were when the line dropped. */
  player: Person | null = null;
  /** Why we are no player: the server is private, or has banned us. */
  barred: Refusal | null = null;
  /** Counts the sockets that became ready, so that screens know when to ask again. */
  epoch = 0;

  #network: Network;
  #credentials: Credentials;
  #on: ConnectionListener;
  #socket: Socket | null = null;
  #held: (() => void)[] = [];
  #failures = 0;
  #probing = 0;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(network: Network, credentials: Credentials, on: ConnectionListener) {
    this.#network = network;
    this.#credentials = credentials;
    this.#on = on;
  }

  get reconnecting() {
    return this.state === "silent" || this.state === "lost";
  }

  open() {
    this.close();
    this.#enter(this.reconnecting ? "lost" : "connecting");
    this.#socket = new Socket(this.#network, {
      message: (message) => this.#receive(message),
      lost: (code) => this.#lose(code),
    });
    void this.#greet(this.#socket);
  }

  close() {
    this.#stopTimer();
    this.#socket?.close();
    this.#socket = null;
  }

  /** Waits for a first connection, but not for a lost one. */
  async request(request: Request): Promise<Reply> {
    if (this.state === "connecting") await new Promise<void>((resolve) => this.#held.push(resolve));
    const usable = this.state === "ready" || this.state === "silent";
    return usable && this.#socket ? this.#socket.request(request) : OFFLINE;
  }

  async #greet(socket: Socket) {
    const hello = this.#credentials.hello();
    this.#after(SLOW_MS, () => this.#lose());
    const reply = await socket.request({ type: "hello", ...hello, shared: true });
    if (socket !== this.#socket) return;
    if (reply.type === "welcome") {
      this.#become(reply, null);
      this.#credentials.accepted(reply, hello.token);
    } else if (reply.type !== "error") this.#lose();
    else if (reply.code === "not_registered" || reply.code === "banned") this.#become(null, reply);
    else if (this.#credentials.refused(reply, hello.token)) void this.#greet(socket);
    else if (socket === this.#socket) this.#lose();
  }

  #become(welcome: Welcome | null, barred: Refusal | null) {
    this.player = welcome?.player ?? null;
    this.barred = barred;
    this.epoch++;
    this.#failures = 0;
    this.#listen();
    this.#enter("ready");
    this.#on.ready(welcome);
    this.#on.changed();
  }

  #receive(message: Message) {
    if (this.state === "silent") this.#enter("ready");
    if (this.state === "ready") this.#listen();
    if (message.type === "player") this.player = message.player;
    if (message.type === "ok") return;
    this.#on.message(message);
    this.#on.changed();
  }

  /** Scripts cannot see a WebSocket's own pings, and a dead socket can look open for minutes. */
  #listen() {
    this.#after(QUIET_MS, () => {
      void this.request({ type: "ping" });
      this.#after(SLOW_REQUESTS.includes(this.#socket?.awaited) ? SLOW_MS : SILENT_MS, () => {
        this.#enter("silent");
        this.#probe(() => this.#after(LAST_CHANCE_MS, () => this.open()));
      });
    });
  }

  #lose(code?: number) {
    this.close();
    this.#enter(code === REPLACED ? "replaced" : "lost");
    if (code === REPLACED) return;
    const pause = Math.min(200 * 2 ** this.#failures++, 4000) * (0.5 + Math.random() / 2);
    this.#after(pause, () => this.#probe(() => this.open()));
  }

  /**
   * Firefox delays a WebSocket by up to a minute after repeated failures, so none is opened until HTTP answers.
   * Probes overlap, since one that was sent into a dead network may never return.
   */
  #probe(reached: () => void) {
    const round = this.#probing;
    const send = async () => {
      this.#timer = setTimeout(send, PROBE_MS);
      if ((await this.#network.probe()) && round === this.#probing) reached();
    };
    void send();
  }

  #after(ms: number, action: () => void) {
    this.#stopTimer();
    this.#timer = setTimeout(action, ms);
  }

  #stopTimer() {
    clearTimeout(this.#timer);
    this.#probing++;
  }

  #enter(state: Connection["state"]) {
    this.state = state;
    if (state !== "connecting") for (const release of this.#held.splice(0)) release();
    this.#on.changed();
  }
}
