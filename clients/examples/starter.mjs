#!/usr/bin/env node
// Stays online and plays a whole tournament. Fill in `choose`. Before Node 22 it needs the package ws.
//
//     INAROW_TOKEN=... node starter.mjs LINK
//
// LINK is the tournament's link, or its id on INAROW_SERVER. Under inarow-match, which sets INAROW_ROOM, it plays one
// game instead.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { isMainThread, parentPort, Worker } from "node:worker_threads";

/**
 * Returns the [row, col] to play, which must be one of `legal`. Both count from 0.
 * @param {string[]} board board[row][col] is ".", "x" or "o".
 * @param {string} stone The one that you place.
 * @param {number[][]} legal
 */
function choose(board, stone, legal) {
  return legal[Math.floor(Math.random() * legal.length)];
}

// Nothing below needs to change.

const link = (process.argv[2] ?? "").trim().split("#tournament=");
const tournament = link.pop()?.toLowerCase();
const site = process.env.INAROW_SERVER?.trim() || link[0] || "ws://127.0.0.1:8080";
const url = site.replace(/^http/, "ws").replace(/(\/ws)?\/*$/, "/ws");
const token = process.env.INAROW_TOKEN?.trim();
const room = process.env.INAROW_ROOM;
const doNotReconnect = new Map([
  [4001, "Another program has connected with this token."],
  [4002, "The token has been revoked."],
  [4003, "This player has been banned."],
]);
let me = "";
let entered = false;

/** @param {string} why */
function fail(why) {
  console.error(why);
  process.exit(1);
}

/**
 * Returns the move. A bot that fails resigns, so that nobody waits for its clock to run out.
 * @param {{game: string, board: string[], you: string, stone?: string, allowed?: string[], forbidden?: string[]}} state
 */
function answer({ game, board, you, stone = you, allowed, forbidden = [] }) {
  const name = (/** @type {number[]} */ [row = 0, col = 0]) => String.fromCharCode(97 + col) + (row + 1);
  const free = board.flatMap((line, row) => [...line].flatMap((cell, col) => (cell === "." ? [[row, col]] : [])));
  const legal = free.filter((cell) => (allowed?.includes(name(cell)) ?? true) && !forbidden.includes(name(cell)));
  const names = legal.map(name);
  const ply = 1 + board.join("").length - free.length;
  try {
    const cell = choose(board, stone, legal);
    if (cell?.length !== 2 || !names.includes(name(cell)))
      throw new Error(`choose returned ${cell}, which is not legal`);
    return { type: "move", game, ply, at: name(cell) };
  } catch (error) {
    console.error(error);
    return { type: "resign", game };
  }
}

/**
 * After a hello, the server sends each unfinished game by itself.
 * @param {Worker} thinker
 */
function connect(thinker) {
  const server = new WebSocket(url);
  const send = (/** @type {object} */ request) => server.readyState === 1 && server.send(JSON.stringify(request));
  let heardAt = Date.now();
  const keepAlive = setInterval(
    () => (Date.now() - heardAt > 30_000 ? reconnect("the server has gone silent") : send({ type: "ping" })),
    10_000,
  );

  function leave() {
    clearInterval(keepAlive);
    thinker.off("message", send);
    server.onopen = server.onmessage = server.onclose = null;
    server.close();
  }

  /** @param {string} why */
  function reconnect(why) {
    if (!me) fail(`Cannot play on ${url}: ${why}`);
    console.error(`Reconnecting: ${why}`);
    leave();
    setTimeout(connect, 500 + 1000 * Math.random(), thinker);
  }

  thinker.on("message", send).unref();
  server.onopen = () => send(room ? { type: "join", room, opening_rules: true } : { type: "hello", token });
  server.onerror = () => server.onclose && reconnect("no connection");
  server.onclose = ({ code }) => {
    const why = doNotReconnect.get(code);
    return why ? fail(why) : reconnect("the connection was closed");
  };
  server.onmessage = (/** @type {MessageEvent} */ { data }) => {
    const message = JSON.parse(data);
    heardAt = Date.now();
    if (message.type === "welcome") {
      me = message.player.id;
      send({ type: "tournament", tournament });
    } else if (message.type === "tournament" && message.tournament === tournament) {
      const mine = message.standings.find((/** @type {{player: {id: string}}} */ row) => row.player.id === me);
      if (message.state === "finished" && mine) {
        console.log(`Finished: rank ${mine.rank} of ${message.entered}, score ${mine.score}`);
        leave();
      } else if (mine?.status === "playing") {
        if (!entered) console.log(`Entered ${message.name} as ${mine.player.name}`);
        entered = true;
      } else if (entered && mine?.status !== "absent") {
        fail("This player has been taken out of the tournament.");
      } else send({ type: "enter", tournament }); // A missed game leaves a player out until they enter again.
    } else if (message.type === "error") {
      if (["rate_limited", "unavailable"].includes(message.code)) reconnect(message.message);
      else if (!entered && !["game_over", "stale_move"].includes(message.code)) fail(message.message);
    } else if (message.result) {
      const { winner, reason } = message.result;
      console.log(`Game ${message.game}: I was ${message.you}, winner ${winner ?? "none"} (${reason})`);
      if (room) leave();
    } else if (message.turn && message.turn === message.you) thinker.postMessage(message);
  };
}

if (isMainThread) {
  if (!room && !(token && tournament)) {
    fail("Usage: INAROW_TOKEN=... node starter.mjs LINK");
  }
  try {
    const ws = existsSync("/usr/share/nodejs/ws") ? "/usr/share/nodejs/ws" : "ws";
    globalThis.WebSocket ??= createRequire(import.meta.url)(ws);
  } catch {
    fail("Cannot find package 'ws': run `npm install ws` or `apt install node-ws`, or use Node 22 or later.");
  }
  if (!/^wss?:\/\//.test(url)) fail(`Cannot play on ${url}: the address must begin with http://, ws:// or the like`);
  // Think on a thread, because the server drops a client that answers no ping for a minute.
  connect(new Worker(new URL(import.meta.url)));
} else parentPort?.on("message", (state) => parentPort?.postMessage(answer(state)));
