import type { Network } from "../connection/network";

const LOOK_MS = 8000;

/** The return to a tournament, after time enough to see how one's game has ended. */
export class Homecoming {
  /** When it is due, or null. */
  at: number | null = null;

  #network: Network;
  #changed: () => void;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(network: Network, changed: () => void) {
    this.#network = network;
    this.#changed = changed;
  }

  plan(go: () => void) {
    clearTimeout(this.#timer);
    this.at = this.#network.now() + LOOK_MS;
    this.#timer = setTimeout(go, LOOK_MS);
  }

  cancel() {
    if (this.at === null) return;
    clearTimeout(this.#timer);
    this.at = null;
    this.#changed();
  }
}
