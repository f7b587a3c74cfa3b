// The one WebSocket: says hello, pairs replies with requests, and comes back by itself.

/** @import { Message, ErrorMessage as Refusal, Request, WelcomeMessage as Welcome } from "./protocol.js" */
import { claimToken, discardToken, keepToken, releaseToken, surrenderToken } from "./identity.js";
import { browserStore } from "./storage.js";

const REPLACED = 4001;
const REPLY_MS = 10_000;
const QUIET_MS = 20_000;
/** @type {Refusal} */
const OFFLINE = { type: "error", code: "offline", message: "" };

export class Connection {
	/** Who we are, or were before the connection dropped. @type {Welcome["player"] | null} */
	player = null;
	/** @type {"connecting" | "ready" | "lost"} */
	state = "connecting";

	#onMessage;
	#onLost;
	/** @type {WebSocket | null} */
	#socket = null;
	/** @type {Map<number, (reply: Message) => void>} */
	#unanswered = new Map();
	/** @type {string | undefined} */
	#newName;
	#lastId = 0;
	#attempt = 0;
	#failures = 0;
	#timer = 0;

	/** @param {(message: Message) => void} onMessage hears replies too @param {() => void} onLost */
	constructor(onMessage, onLost) {
		this.#onMessage = onMessage;
		this.#onLost = onLost;
		addEventListener("pagehide", () => {
			this.#close();
			releaseToken();
		});
		addEventListener("pageshow", ({ persisted }) => persisted && this.open());
	}

	async open() {
		this.#close();
		const attempt = this.#attempt;
		const token = await claimToken();
		if (attempt !== this.#attempt) return;
		const socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
		this.#socket = socket;
		this.#timer = setTimeout(() => this.#retry(), REPLY_MS);
		socket.onopen = () => this.#hello(token);
		socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
		socket.onclose = ({ code }) => {
			if (code === REPLACED) surrenderToken();
			this.#retry();
		};
	}

	/** Never rejects: with no connection the reply is the error "offline". @param {Request} request */
	async request(request) {
		return this.state === "ready" ? this.#send(request) : OFFLINE;
	}

	/** Only `hello` carries a name, so this takes a new connection. @param {string} name */
	rename(name) {
		this.#newName = name;
		browserStore.set("name", name);
		this.open();
	}

	/** @param {string | undefined} token */
	async #hello(token) {
		const name = this.#newName ?? (token ? undefined : browserStore.get("name"));
		const reply = await this.#send({ type: "hello", token, name });
		if (reply.type !== "error" || reply === OFFLINE) return;
		if (reply.code === "bad_token" || reply.field === "token") {
			discardToken();
			this.open();
		} else if (reply.field === "name") {
			this.#newName = undefined;
			browserStore.set("name", null);
			this.open();
		} else this.#retry();
	}

	/** @param {Request} request @returns {Promise<Message>} */
	#send(request) {
		const id = ++this.#lastId;
		this.#socket?.send(JSON.stringify({ ...request, id }));
		// After a phone's sleep a dead socket can look open: only the missing reply tells.
		const deadline = setTimeout(() => this.#retry(), REPLY_MS);
		return new Promise((resolve) => {
			this.#unanswered.set(id, (reply) => {
				clearTimeout(deadline);
				this.#unanswered.delete(id);
				resolve(reply);
			});
		});
	}

	/** @param {Message} message */
	#receive(message) {
		// Scripts cannot see pings, so a quiet line is tested with a harmless request.
		clearTimeout(this.#timer);
		this.#timer = setTimeout(() => this.request({ type: "list" }), QUIET_MS);
		if (message.type === "welcome") {
			keepToken(message);
			this.player = message.player;
			this.state = "ready";
			this.#failures = 0;
			this.#newName = undefined;
		}
		this.#unanswered.get(message.id ?? 0)?.(message);
		this.#onMessage(message);
	}

	#retry() {
		this.#close();
		this.state = "lost";
		const pause = Math.min(250 * 2 ** this.#failures++, 4000);
		this.#timer = setTimeout(() => this.open(), pause * (0.5 + Math.random() / 2));
		this.#onLost();
	}

	#close() {
		this.#attempt++;
		clearTimeout(this.#timer);
		if (this.state === "ready") this.state = "connecting";
		if (this.#socket) {
			this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
			this.#socket.close();
			this.#socket = null;
		}
		for (const answer of this.#unanswered.values()) answer(OFFLINE);
	}
}
