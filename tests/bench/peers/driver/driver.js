// Plays random legal moves against one server, when its parent process says so. Usage: driver.js ADAPTER PORT
import { setTimeout as sleep } from "node:timers/promises";
import { CELLS } from "../servers/rules.js";
import * as adapters from "./adapters.js";

const [adapter, port] = process.argv.slice(2);
const CONNECTING_AT_ONCE = 25;

let players = [];
/** Between turns, these are the players who are to move. During a turn it is null. */
let paused = [];
let unanswered = 0;
let roundTrips = [];
let playedMs = 0;

function fail(why) {
  console.error(why);
  process.exit(1);
}

class Player {
  taken = new Uint8Array(CELLS);
  side = null;
  sentAt = 0;
  isWaiting = true;
  hasHeard = false;

  constructor(seed) {
    this.seed = seed;
    this.random = Math.imul(seed + 1, 0x9e3779b1);
  }

  /** The generator is xorshift32. */
  pickCell() {
    for (;;) {
      this.random ^= this.random << 13;
      this.random ^= this.random >>> 17;
      this.random ^= this.random << 5;
      const cell = (this.random >>> 0) % CELLS;
      if (!this.taken[cell]) return cell;
    }
  }

  markTaken(cell) {
    if (this.taken[cell] !== 0) fail(`the server reported an impossible move (cell ${cell})`);
    this.taken[cell] = 1;
  }

  move() {
    if (paused) return paused.push(this);
    const cell = this.pickCell();
    unanswered++;
    this.sentAt = performance.now();
    this.sendMove(cell);
  }

  onGame(side) {
    this.side = side;
    this.isWaiting = false;
    this.taken.fill(0);
    if (side === "x") this.move();
  }

  onMoved(cell, side, over) {
    this.hasHeard = true;
    this.markTaken(cell);
    if (side === this.side) {
      unanswered--;
      roundTrips.push(performance.now() - this.sentAt);
    }
    this.isWaiting = over;
    if (over) this.again();
    else if (side !== this.side) this.move();
  }

  onFailure(why) {
    fail(`a player failed: ${why}`);
  }
}

const commands = {
  async seat(games) {
    players = Array.from({ length: 2 * games }, (_, seed) => new Player(seed));
    let next = 0;
    const connect = async () => {
      while (next < games) {
        const index = next++;
        await adapters[adapter](port, players.slice(2 * index, 2 * index + 2), index);
      }
    };
    await Promise.all(Array.from({ length: CONNECTING_AT_ONCE }, connect));
    while (players.some((player) => player.isWaiting)) await sleep(10);
  },

  /** Returns once the server has answered every move, so that none of its work falls into another's turn. */
  async play(ms) {
    const began = performance.now();
    const movers = paused;
    paused = null;
    for (const player of movers) player.move();
    await sleep(ms);
    paused = [];
    while (unanswered > 0) await sleep(1);
    playedMs += performance.now() - began;
  },

  /** Covers the turns since the last report. */
  report() {
    const stalled = players.filter((player) => !player.hasHeard && !player.isWaiting).length;
    if (stalled > 0) fail(`${stalled} players have stalled`);
    const sorted = Float64Array.from(roundTrips).sort();
    const moves = sorted.length;
    const movesPerSecond = (1000 * moves) / playedMs;
    roundTrips = [];
    playedMs = 0;
    for (const player of players) player.hasHeard = false;
    return { moves, movesPerSecond, p50Ms: sorted[moves >> 1], p99Ms: sorted[Math.floor(moves * 0.99)] };
  },
};

process.on("message", async ({ command, argument }) => process.send((await commands[command](argument)) ?? {}));
process.on("disconnect", () => process.exit());
