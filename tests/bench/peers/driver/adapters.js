// One adapter per protocol. `adapter(port, players, index)` connects two players and resolves
// when both are connected. It gives each a `sendMove(cell)` and an `again()`, and calls the
// player's `onGame(side)`, `onMoved(cell, side, over)` and `onFailure(why)`.
import { once } from "node:events";
import WebSocket from "ws";
import { CELL_OF, NAMES } from "../servers/rules.js";

const PLAY = { type: "play", variant: "freestyle", opponent: "human" };
const MOVES = NAMES.map((at) => JSON.stringify({ type: "move", at }));

async function connect(port, player, onMessage) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/ws`, { perMessageDeflate: false });
  socket.on("message", (data) => onMessage(JSON.parse(data)));
  socket.on("error", (error) => player.onFailure(error.message));
  socket.on("close", (code) => player.onFailure(`connection closed (${code})`));
  player.sendMove = (cell) => socket.send(MOVES[cell]);
  await once(socket, "open");
  return socket;
}

/** `introduce` gives the requests that come before a player's first game. */
function playInarow(port, players, request, introduce) {
  const play = JSON.stringify(request);
  return Promise.all(
    players.map(async (player) => {
      const introduced = Promise.withResolvers();
      const socket = await connect(port, player, (message) => {
        if (message.type === "moved") player.onMoved(CELL_OF.get(message.at), message.side, message.result !== null);
        else if (message.type === "game") player.onGame(message.you);
        else if (message.type === "player") introduced.resolve();
        else if (message.type === "error") player.onFailure(message.code);
      });
      if (introduce) {
        for (const first of introduce(player)) socket.send(JSON.stringify(first));
        await introduced.promise;
      }
      player.again = () => socket.send(play);
      player.again();
    }),
  );
}

export const inarow = (port, players) => playInarow(port, players, PLAY);

export const rated = (port, players) =>
  playInarow(port, players, { ...PLAY, rated: true, clock: { initial_ms: 600_000, increment_ms: 2000 } }, (player) => [
    { type: "hello" },
    { type: "register", handle: `player${player.seed}`, password: "a benchmark's password" },
  ]);

// The floors know no rules and their game never ends, so the turn is the count of frames.
export function floor(port, players) {
  return Promise.all(
    players.map((player) => {
      let ply = 0;
      player.pickCell = () => CELL_OF.get("h8");
      player.markTaken = () => {};
      return connect(port, player, (message) => {
        if (message.type === "game") player.onGame(message.you);
        else player.onMoved(null, "xo"[ply++ % 2], false);
      });
    }),
  );
}

export async function colyseus(port, players) {
  const { Client } = await import("@colyseus/sdk");
  const client = new Client(`ws://127.0.0.1:${port}`);
  let roomId;
  for (const player of players) {
    const room = await (roomId ? client.joinById(roomId) : client.create("gomoku"));
    roomId = room.roomId;
    room.onMessage("game", ({ you }) => player.onGame(you));
    room.onMessage("moved", ({ at, side, result }) => player.onMoved(CELL_OF.get(at), side, result !== null));
    room.onMessage("refused", ({ code }) => player.onFailure(code));
    room.onLeave((code) => player.onFailure(`connection closed (${code})`));
    player.sendMove = (cell) => room.send("move", { at: NAMES[cell] });
    player.again = () => room.send("play");
    player.again();
  }
}

// Sends the socket.io events of boardgame.io's own client, which is not used because it would
// rerun the game's reducer in the driver. A `sync` to an unknown match creates that match.
export async function boardgame(port, players, index) {
  const { io } = await import("socket.io-client");
  const synced = [false, false];
  await Promise.all(
    players.map((player, seat) => {
      const socket = io(`ws://127.0.0.1:${port}/gomoku`, {
        transports: ["websocket"],
        forceNew: true,
        reconnection: false,
      });
      const playerID = String(seat);
      let round = 0,
        matchID,
        stateID;
      player.again = () => {
        matchID = `m${index}-${round++}`;
        stateID = 0;
        socket.emit("sync", matchID, playerID, undefined, 2);
      };
      player.sendMove = (cell) =>
        socket.emit(
          "update",
          { type: "MAKE_MOVE", payload: { type: "place", args: [cell], playerID } },
          stateID,
          matchID,
          playerID,
        );
      socket.on("sync", () => {
        synced[seat] = true;
        if (!synced.every(Boolean)) return;
        synced.fill(false);
        players[1].onGame("o");
        players[0].onGame("x");
      });
      socket.on("update", (_, { G, ctx, _stateID }) => {
        stateID = _stateID;
        player.onMoved(G.last, "xo"[G.cells[G.last] - 1], ctx.gameover !== undefined);
      });
      socket.on("connect_error", (error) => player.onFailure(error.message));
      socket.on("disconnect", (why) => player.onFailure(why));
      return new Promise((resolve) => socket.on("connect", resolve)).then(player.again);
    }),
  );
}
