import type { Connection } from "../connection/connection";
import type { Network } from "../connection/network";
import type { Message, RequestOf, Tournament } from "../connection/protocol";
import { type Outcome, outcomeOf } from "../connection/refusal";
import { Followed } from "./followed";

export type Direction = Omit<RequestOf<"direct">, "type" | "tournament">;

/** The tournaments that we organize or play in, and the one that is on the screen. */
export class Tournaments {
  /** As the WebSocket tells them, with their lists cut. */
  known = new Map<string, Tournament>();
  followed: Followed | null = null;

  #connection: Connection;
  #network: Network;
  #changed: () => void;

  constructor(connection: Connection, network: Network, changed: () => void) {
    this.#connection = connection;
    this.#network = network;
    this.#changed = changed;
  }

  get ours() {
    return [...this.known.values()].filter(
      (each) =>
        each.state !== "finished" &&
        (this.isOrganizerOf(each) || ["playing", "absent"].includes(this.standingIn(each)?.status ?? "")),
    );
  }

  isOrganizerOf({ organizer }: Tournament) {
    return organizer.id === this.#connection.player?.id;
  }

  standingIn({ standings }: Tournament) {
    return standings.find(({ player }) => player.id === this.#connection.player?.id);
  }

  /** Follows this tournament, and no longer the one before. Empty follows none. */
  show(id: string, isProjected: boolean) {
    if (id !== (this.followed?.id ?? "")) {
      this.followed?.stop();
      this.followed = id ? new Followed(id, this.known.get(id), this.#connection, this.#network, this.#changed) : null;
      if (this.#connection.state !== "connecting") void this.followed?.ask();
    }
    this.followed?.project(isProjected);
  }

  /** Those that are still ours follow `welcome`. */
  resume() {
    this.known.clear();
    this.followed?.resume();
  }

  receive(message: Message) {
    if (message.type === "tournament") this.known.set(message.tournament, message);
    this.followed?.receive(message);
  }

  async attend(type: "enter" | "leave", tournament: string): Promise<Outcome> {
    return outcomeOf(await this.#connection.request({ type, tournament }));
  }

  async direct(tournament: string, direction: Direction): Promise<Outcome> {
    return outcomeOf(await this.#connection.request({ type: "direct", tournament, ...direction }));
  }
}
