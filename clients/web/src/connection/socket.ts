import type { Network } from "./network";
import type { Message, Request } from "./protocol";
import { OFFLINE, type Reply } from "./refusal";

const OPEN_LIMIT_MS = 10_000;

interface SocketListener {
  /** Hears replies too, before whoever awaits them. */
  message?(message: Message): void;
  /** Not called after `close`. */
  lost?(code?: number): void;
}

/** One WebSocket, which pairs replies with requests. */
export class Socket {
  #socket: WebSocket;
  #unsent: string[] | null = [];
  #unanswered = new Map<unknown, { type: Request["type"]; resolve(reply: Reply): void }>();
  #lastId = 0;
  #closed = false;
  #openTimer: ReturnType<typeof setTimeout>;

  constructor(network: Network, on: SocketListener = {}) {
    const lose = (code?: number) => {
      this.close();
      on.lost?.(code);
    };
    this.#openTimer = setTimeout(lose, OPEN_LIMIT_MS);
    this.#socket = network.socket();
    this.#socket.onclose = ({ code }) => lose(code);
    this.#socket.onopen = () => {
      clearTimeout(this.#openTimer);
      for (const text of this.#unsent ?? []) this.#socket.send(text);
      this.#unsent = null;
    };
    this.#socket.onmessage = ({ data }) => {
      const message: Message = JSON.parse(data);
      const asked = this.#unanswered.get(message.id);
      this.#unanswered.delete(message.id);
      asked?.resolve(message.type === "error" ? { ...message, request: asked.type } : message);
      on.message?.(message);
    };
  }

  /** The type of the request that the server is working on. It answers in order. */
  get awaited(): Request["type"] | undefined {
    return this.#unanswered.values().next().value?.type;
  }

  /** Never rejects: if the socket closes first, the reply is `OFFLINE`. */
  request(request: Request): Promise<Reply> {
    if (this.#closed) return Promise.resolve(OFFLINE);
    const id = ++this.#lastId;
    const text = JSON.stringify({ ...request, id });
    if (this.#unsent) this.#unsent.push(text);
    else this.#socket.send(text);
    return new Promise((resolve) => this.#unanswered.set(id, { type: request.type, resolve }));
  }

  close() {
    this.#closed = true;
    clearTimeout(this.#openTimer);
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    for (const { resolve } of this.#unanswered.values()) resolve(OFFLINE);
    this.#unanswered.clear();
  }
}
