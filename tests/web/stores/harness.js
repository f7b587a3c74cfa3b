// A client whose network, storage and address are in the test's hands.
import assert from "node:assert/strict";
import { Client } from "../../../clients/web/src/app/client";
import { Saved } from "../../../clients/web/src/app/storage";

const { setImmediate } = globalThis;
const STEP_MS = 50;
export const settle = () => new Promise((resolve) => setImmediate(resolve));

export const person = (id, fields) => ({ id, name: id, handle: null, bot: null, online: true, ...fields });

export const game = (fields) => ({
  type: "game",
  game: "g1",
  variant: "tictactoe",
  rows: 3,
  cols: 3,
  k: 3,
  players: { x: person("me"), o: person("robin") },
  you: "x",
  moves: [],
  turn: "x",
  result: null,
  clock: null,
  rated: false,
  opening_rule: "none",
  ...fields,
});

export const error = (code, fields) => ({ type: "error", code, ...fields });

/** A `Storage` that holds these values, as the page saves them. */
export function storage(values = {}) {
  const methods = {
    getItem: (key) => area[key] ?? null,
    setItem: (key, text) => (area[key] = text),
    removeItem: (key) => delete area[key],
  };
  const area = Object.create(methods);
  for (const [key, value] of Object.entries(values)) area[`inarow:/:${key}`] = JSON.stringify(value);
  return area;
}

class FakeSocket {
  /** The requests that have no answer yet. */
  requests = [];
  closed = false;
  answersPings = false;

  send(text) {
    const request = JSON.parse(text);
    if (request.type === "ping" && this.answersPings) queueMicrotask(() => this.push({ type: "ok", id: request.id }));
    else this.requests.push(request);
  }

  close() {
    this.closed = true;
  }

  async push(message) {
    this.onmessage?.({ data: JSON.stringify(message) });
    await settle();
  }

  /** Answers the oldest request of this type, and returns its fields. */
  async answer(type, reply) {
    await settle();
    const index = this.requests.findIndex((request) => request.type === type);
    assert.ok(index >= 0, `no ${type} among ${JSON.stringify(this.requests)}`);
    const { id, ...request } = this.requests.splice(index, 1)[0];
    await this.push({ ...reply, id });
    return request;
  }

  welcome(fields) {
    return this.answer("hello", { type: "welcome", player: person("me"), token: "secret", games: [], ...fields });
  }

  async drop(code = 1006) {
    this.onclose({ code });
    await settle();
  }
}

const mocked = new WeakSet();

export function openTab(t, { area = storage(), hash = "", wish = null } = {}) {
  if (!mocked.has(t)) t.mock.timers.enable();
  mocked.add(t);
  const tab = {
    hash,
    wish,
    now: 0,
    /** Whether the server answers over HTTP. */
    reachable: true,
    visible: true,
    /** Stands in for the JSON routes. */
    serve: () => ({ refusal: error("rate_limited") }),
    /** The paths that were asked for. */
    fetched: [],
    sockets: [],
    /** What the user was told of. */
    told: [],
    get socket() {
      return this.sockets.at(-1);
    },
    async pass(ms) {
      for (const end = tab.now + ms; tab.now < end;) {
        tab.now += STEP_MS;
        t.mock.timers.tick(STEP_MS);
        await settle();
      }
    },
    async reconnect(welcome) {
      await tab.socket.drop();
      await tab.pass(200);
      await tab.socket.welcome(welcome);
    },
  };
  const network = {
    socket() {
      const socket = new FakeSocket();
      tab.sockets.push(socket);
      queueMicrotask(() => socket.onopen?.());
      return socket;
    },
    probe: async () => tab.reachable,
    async fetch(path, body) {
      tab.fetched.push(path);
      return tab.serve(path, body);
    },
    isVisible: () => tab.visible,
    now: () => tab.now,
  };
  const address = {
    hash: () => tab.hash,
    wish: () => tab.wish,
    set: (hash, how, wish) => Object.assign(tab, { hash, wish }),
  };
  const ignore = () => {};
  tab.client = new Client(network, new Saved(() => area, "/"), address, {
    changed: ignore,
    news: ignore,
    started: ignore,
    invitation: ({ state }) => tab.told.push(`invitation ${state}`),
    refused: ({ code }) => tab.told.push(code),
    offerLapsed: () => tab.told.push("offer lapsed"),
    signedOut: () => tab.told.push("signed out"),
  });
  tab.client.start();
  return tab;
}

export async function connectedTab(t, options) {
  const tab = openTab(t, options);
  await tab.socket.welcome();
  return tab;
}

/** A tab that shows an unfinished game of its own. */
export async function playingTab(t, fields) {
  const tab = openTab(t, { hash: "#game=g1" });
  await tab.socket.welcome({ games: ["g1"] });
  await tab.socket.push(game(fields));
  return tab;
}
