// One server and its driver, each in a process of its own.
import { fork, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

const peers = join(import.meta.dirname, "..");
const build = join(peers, "../../../build/release");
const TICK_US = 10_000; // USER_HZ is 100 on Linux.

const script =
  (name) =>
  ({ port }) => [process.execPath, join(peers, "servers", `${name}.js`), port];
const floor =
  (name) =>
  ({ port }) => [join(build, "test-bin", name), port];
const inarow = ({ port, data, threads }, program = join(build, "bin/inarow-server")) => [
  ...[program, "--port", port, "--data", data, "--threads", threads],
  ...["--max-per-address", 0, "--rate-limit", 0, "--log-level", "warning"],
];

export const SERVERS = {
  // With more games, one move of each takes boardgame.io longer than a turn lasts.
  boardgame: { adapter: "boardgame", command: script("boardgame"), mostGames: 300 },
  colyseus: { adapter: "colyseus", command: script("colyseus") },
  ws: { adapter: "inarow", command: script("ws") },
  inarow: { adapter: "inarow", command: inarow },
  rated: { adapter: "rated", command: inarow },
  baseline: { adapter: "inarow", command: (options) => inarow(options, resolve(options.baseline)) },
  floor: { adapter: "floor", command: floor("floor") },
  floor_raw: { adapter: "floor", command: floor("floor_raw") },
};

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

const running = new Set();
process.on("exit", () => running.forEach((contender) => contender.remove()));

export class Contender {
  #processes = [];
  #data = mkdtempSync(join(build, "peers-")); // Not under /tmp, which may be in memory, where a sync is free.
  #failure = Promise.withResolvers();

  static async start(name, options) {
    const contender = new Contender(name);
    await contender.#launch({ ...options, port: await freePort() });
    return contender;
  }

  constructor(name) {
    this.name = name;
    this.#failure.promise.catch(() => {});
    running.add(this);
  }

  async #launch(options) {
    const { adapter, command } = SERVERS[this.name];
    const [program, ...flags] = command({ ...options, data: this.#data }).map(String);
    const env = { ...process.env, NODE_ENV: "production" };
    this.server = this.#own("server", spawn(program, flags, { stdio: ["ignore", "pipe", "inherit"], env }));
    await this.#soon(
      new Promise((listens) => {
        createInterface(this.server.stdout).on("line", (line) => line.includes("listening on ws://") && listens());
      }),
    );
    this.driver = this.#own("driver", fork(join(import.meta.dirname, "driver.js"), [adapter, String(options.port)]));
  }

  #own(role, child) {
    const fail = (why) => this.#failure.reject(new Error(`${this.name}: the ${role} ${why}`));
    child.on("error", (error) => fail(`cannot run: ${error.message}`));
    child.on("exit", (code, signal) => fail(`exited (${code ?? signal})`));
    this.#processes.unshift(child);
    return child;
  }

  async #soon(promise) {
    const timer = setTimeout(() => this.#failure.reject(new Error(`${this.name}: no answer in five minutes`)), 300_000);
    return Promise.race([promise, this.#failure.promise]).finally(() => clearTimeout(timer));
  }

  /** Calls one of the driver's commands. */
  async ask(command, argument) {
    this.driver.send({ command, argument }, () => {});
    return (await this.#soon(once(this.driver, "message")))[0];
  }

  /** The server's user and system time, over all its threads. */
  cpuUs() {
    const stat = readFileSync(`/proc/${this.server.pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return (Number(fields[11]) + Number(fields[12])) * TICK_US;
  }

  residentBytes() {
    return /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${this.server.pid}/status`, "utf8"))[1] * 1024;
  }

  async stop() {
    const exits = this.#processes.map((child) => once(child, "exit"));
    this.remove();
    await Promise.all(exits);
  }

  remove() {
    running.delete(this);
    for (const child of this.#processes) child.kill("SIGKILL");
    rmSync(this.#data, { recursive: true, force: true, maxRetries: 5 });
  }
}
