import type { Connection } from "../connection/connection";
import type { Invitation, Message, MessageOf, Summary } from "../connection/protocol";
import { outcomeOf } from "../connection/refusal";

const LIST_MS = 4000;

/** Who is looking for a game: our own invitations and challenges, the public ones, the queues, and the games in play. */
export class Lobby {
  /** The invitations that are ours, addressed to us, or that we have looked up, by room. */
  invitations = new Map<string, Invitation>();
  board: Pick<MessageOf<"lobby">, "invitations" | "queues"> = { invitations: [], queues: [] };
  live: Summary[] = [];

  #connection: Connection;
  #changed: () => void;

  constructor(connection: Connection, changed: () => void) {
    this.#connection = connection;
    this.#changed = changed;
  }

  get sent() {
    return this.#open().filter(({ from }) => from.id === this.#connection.player?.id);
  }

  get received() {
    return this.#open().filter(({ to }) => to && to.id === this.#connection.player?.id);
  }

  /** The open invitations follow `welcome`, so only the one on the screen is kept. */
  resume(shown: string) {
    for (const room of this.invitations.keys()) if (room !== shown) this.invitations.delete(room);
  }

  receive(message: Message) {
    if (message.type === "invitation") this.invitations.set(message.room, message);
    else if (message.type === "lobby") this.board = message;
  }

  async withdraw(room: string) {
    return outcomeOf(await this.#connection.request({ type: "withdraw", room }));
  }

  /** Keeps the public lists fresh on the present socket, until the result is called. */
  follow(isVisible: () => boolean) {
    const list = async () => {
      const reply = await this.#connection.request({ type: "list" });
      if (reply.type === "games") this.live = reply.games;
      this.#changed();
    };
    void this.#connection.request({ type: "lobby", follow: true });
    void list();
    const timer = setInterval(() => isVisible() && list(), LIST_MS);
    return () => {
      clearInterval(timer);
      void this.#connection.request({ type: "lobby", follow: false });
    };
  }

  #open() {
    return [...this.invitations.values()].filter(({ state }) => state === "open");
  }
}
