#!/usr/bin/env node
// Plays one game with random moves. Usage: bot.mjs [anyone|human|bot] [VARIANT]
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { isMainThread, parentPort, Worker } from "node:worker_threads";

try {
  const ws = existsSync("/usr/share/nodejs/ws") ? "/usr/share/nodejs/ws" : "ws";
  globalThis.WebSocket ??= createRequire(import.meta.url)(ws);
} catch {
  console.error("Cannot find package 'ws': run `npm install ws` or `apt install node-ws`, or use Node 22 or later.");
  process.exit(1);
}

/** @param {{board: string[], allowed?: string[], forbidden?: string[]}} state */
function choose({ board, allowed, forbidden = [] }) {
  const cells = board.flatMap((line, row) =>
    [...line].flatMap((stone, col) => (stone === "." ? [String.fromCharCode(97 + col) + (row + 1)] : [])),
  );
  const legal = (allowed ?? cells).filter((cell) => !forbidden.includes(cell));
  return legal[Math.floor(Math.random() * legal.length)];
}

if (isMainThread) {
  const [opponent, variant] = process.argv.slice(2);
  const room = process.env.INAROW_ROOM;
  const server = new WebSocket(process.env.INAROW_SERVER || "ws://127.0.0.1:8080/ws");
  // Think on a thread, because the server drops a client that answers no ping for a minute.
  const thinker = new Worker(new URL(import.meta.url));
  thinker.on("message", (at) => server.send(JSON.stringify({ type: "move", at }))).unref();
  const request = room ? { type: "join", room, opening_rules: true } : { type: "play", opponent, variant };
  const token = process.env.INAROW_TOKEN?.trim();
  server.onopen = () => server.send(JSON.stringify(token ? { type: "hello", token } : request));
  server.onclose = server.onerror = () => {
    throw new Error(`No connection to ${server.url}`);
  };
  server.onmessage = (/** @type {MessageEvent} */ { data }) => {
    const message = JSON.parse(data);
    if (message.type === "error") throw new Error(message.message);
    // An unfinished game comes by itself.
    if (message.type === "welcome" && message.games.length === 0) server.send(JSON.stringify(request));
    if (message.turn && message.turn === message.you) thinker.postMessage(message);
    if (!message.result) return;
    console.log([...message.board, `I was ${message.you}: ${JSON.stringify(message.result)}`].join("\n"));
    server.onclose = server.onerror = () => {};
    server.close();
  };
} else parentPort?.on("message", (state) => parentPort?.postMessage(choose(state)));
