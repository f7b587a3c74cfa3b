// The real programs, and other things that stand outside the browser.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import WebSocket from "ws";

export const PATIENCE_MS = Number(process.env.INAROW_PATIENCE_MS ?? 30_000);
const bin = path.resolve(process.env.INAROW_BIN ?? "build/release/bin");
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("INAROW_")));

/** Polls until `look` gives something. */
export async function eventually(look, describe = () => `${look}`) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const found = await look();
    if (found) return found;
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${describe()}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

export function run(program, flags) {
  const child = spawn(path.join(bin, program), flags, { env });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  child.on("error", (error) => (output += error.message));
  const exited = new Promise((resolve) => child.on("close", resolve));
  return {
    exited,
    type: (line) => child.stdin.write(`${line}\n`),
    prints: (pattern) =>
      eventually(
        () => output.match(pattern),
        () => `${pattern} from ${program}:\n${output}`,
      ),
    stop: (signal = "SIGTERM") => (child.kill(signal), exited),
  };
}

export class Server {
  port = 0;
  data = mkdtempSync(path.join(tmpdir(), "inarow-web-"));

  constructor(...flags) {
    this.flags = flags;
  }

  get url() {
    return `http://127.0.0.1:${this.port}/`;
  }

  /** Starts it again on the same port and data after a `stop`. */
  async start() {
    const flags = ["--port", `${this.port}`, "--data", this.data, "--threads", "1", "--bot-think-ms", "20"];
    this.process = run("inarow-server", [...flags, ...this.flags]);
    this.port = Number((await this.process.prints(/listening on ws:\S+:(\d+)\/ws/))[1]);
    return this;
  }

  stop(signal) {
    return this.process.stop(signal);
  }

  async remove() {
    await this.stop();
    rmSync(this.data, { recursive: true, force: true });
  }
}

/** A player who speaks the protocol directly. */
export async function script(t, server, hello = {}) {
  const socket = new WebSocket(`${server.url.replace("http", "ws")}ws`);
  t.after(() => socket.terminate());
  const inbox = [];
  const awaited = new Map();
  socket.on("message", (text) => {
    const message = JSON.parse(text);
    if (awaited.has(message.id)) awaited.get(message.id)(message);
    else inbox.push(message);
  });
  await once(socket, "open");
  /** The next message of this type that is no reply. Those before it are dropped. */
  const next = async (type) => {
    const describe = () => `"${type}" in ${JSON.stringify(inbox)}`;
    const found = await eventually(() => inbox.find((message) => message.type === type), describe);
    inbox.splice(0, inbox.indexOf(found) + 1);
    return found;
  };
  const attempt = (type, fields = {}) =>
    new Promise((resolve) => {
      const id = awaited.size;
      awaited.set(id, resolve);
      socket.send(JSON.stringify({ type, id, ...fields }));
    });
  const ask = async (type, fields) => {
    const reply = await attempt(type, fields);
    assert.notEqual(reply.type, "error", `${type}: ${reply.message}`);
    return reply;
  };
  return { socket, attempt, ask, next, welcome: await ask("hello", hello) };
}

export const PASSWORD = "correct horse";

/** A script with an account. */
export async function member(t, server, handle) {
  const player = await script(t, server);
  await player.ask("register", { handle, password: PASSWORD });
  return player;
}

/** A server for this test alone. */
export async function ownServer(t, ...flags) {
  const server = await new Server(...flags).start();
  t.after(() => server.remove());
  return server;
}

function selfSigned() {
  const flags = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test -keyout -";
  const pem = execFileSync("openssl", flags.split(" "), { stdio: "pipe" });
  return { key: pem, cert: pem };
}

/**
 * A reverse proxy that serves the server under `prefix` and nothing else. `silence` makes it a network that drops
 * everything, and `restore` ends that, though not for the connections that it swallowed.
 */
export async function proxy(t, server, { prefix = "", tls = false } = {}) {
  const strip = ({ url }) => (url.startsWith(`${prefix}/`) ? url.slice(prefix.length) : "/outside-the-prefix");
  const front = tls ? https.createServer(selfSigned()) : http.createServer();
  const sockets = [];
  const seen = { upgrades: 0, failures: 0 };
  let isSilent = false;
  front.on("request", (request, response) => {
    if (isSilent) return;
    const { method, headers } = request;
    const options = { host: "127.0.0.1", port: server.port, path: strip(request), method, headers, agent: false };
    const forward = http.request(options, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    forward.on("error", () => {
      seen.failures++;
      response.writeHead(502).end();
    });
    forward.end();
  });
  front.on("upgrade", (request, near) => {
    seen.upgrades++;
    const far = net.connect(server.port, "127.0.0.1");
    for (const socket of [near, far]) sockets.push(socket.on("error", () => near.destroy()));
    if (isSilent) return;
    const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    far.write(`GET ${strip(request)} HTTP/1.1\r\n${headers.join("")}\r\n`);
    near.pipe(far).pipe(near);
  });
  await once(front.listen(0, "127.0.0.1"), "listening");
  const cut = () => sockets.splice(0).forEach((socket) => socket.destroy());
  t.after(() => {
    cut();
    front.close();
    front.closeAllConnections();
  });
  const { port } = front.address();
  return {
    port,
    url: `http://127.0.0.1:${port}${prefix}/`,
    seen,
    cut,
    silence() {
      isSilent = true;
      for (const socket of sockets) socket.unpipe();
    },
    restore: () => (isSilent = false),
  };
}
