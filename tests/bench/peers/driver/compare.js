// Measures the servers and prints a table for each number of games. Run it through ../compare.
//
// All the servers stay up and their drivers take short turns, so a drift in the machine's speed reaches each alike.
import os from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { Contender, SERVERS } from "./contender.js";

const USAGE = `usage: compare [options]
  --only A,B         any of ${Object.keys(SERVERS).join(", ")}
  --games N,N        games in play at once (100,1000)
  --seconds S        how long each server plays in a run (4)
  --runs R           runs, each with fresh servers; a figure is their median (3)
  --connections N    seated connections for the memory figure; 0 skips it (5000)
  --threads N        inarow's network threads (1)
  --baseline PATH    also measure this other build of inarow-server
  --json             print JSON instead of tables`;

function usageError(why) {
  console.error(`compare: ${why}\n${USAGE}`);
  process.exit(2);
}

function readOptions() {
  const defaults = { games: "100,1000", seconds: "4", runs: "3", connections: "5000", threads: "1" };
  const options = { json: { type: "boolean" }, help: { type: "boolean" } };
  for (const name of ["only", "baseline", ...Object.keys(defaults)]) options[name] = { type: "string" };
  let values;
  try {
    values = { ...defaults, ...parseArgs({ options }).values };
  } catch (error) {
    usageError(error.message);
  }
  const whole = (name, text, least) => {
    if (/^\d+$/.test(text.trim()) && Number(text) >= least) return Number(text);
    usageError(`--${name} needs a whole number, at least ${least}, not "${text}"`);
  };
  const usual = Object.keys(SERVERS).filter((name) => name !== "baseline" || values.baseline);
  const only = values.only?.split(",").map((name) => name.trim().toLowerCase()) ?? usual;
  for (const name of only) if (!Object.hasOwn(SERVERS, name)) usageError(`there is no server "${name}"`);
  if (only.includes("baseline") && !values.baseline) usageError("measuring a baseline needs --baseline PATH");
  return {
    ...values,
    only,
    games: values.games.split(",").map((text) => whole("games", text, 1)),
    seconds: whole("seconds", values.seconds, 1),
    runs: whole("runs", values.runs, 1),
    connections: whole("connections", values.connections, 0),
    threads: whole("threads", values.threads, 1),
  };
}

const options = readOptions();
if (options.help) {
  console.log(USAGE);
  process.exit(0);
}
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(130));

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function takeTurns(contenders, games, seconds) {
  // A turn must hold many moves of every game, or its start and end would weigh too much.
  const turnMs = Math.min(150 + games / 4, 1000);
  for (let played = 0; played < seconds * 1000; played += turnMs) {
    for (const contender of contenders) await contender.ask("play", turnMs);
  }
}

async function measurePlay(names, games) {
  const contenders = [];
  for (const name of names) {
    contenders.push(await Contender.start(name, options));
    await contenders.at(-1).ask("seat", games);
  }
  // The warm-up lets Node compile its hot code, and lasts until games end and start as they will from then on.
  await takeTurns(contenders, games, Math.min(1 + games / 500, options.seconds));
  for (const contender of contenders) await contender.ask("report");
  const before = contenders.map((contender) => contender.cpuUs());
  await takeTurns(contenders, games, options.seconds);
  const figures = {};
  for (const [index, contender] of contenders.entries()) {
    const cpuUs = contender.cpuUs() - before[index];
    const { moves, ...report } = await contender.ask("report");
    figures[contender.name] = { cpuUsPerMove: cpuUs / moves, ...report };
  }
  for (const contender of contenders) await contender.stop();

  const peers = ["boardgame", "colyseus", "ws"].filter((name) => figures[name]);
  const bestPeer = Math.min(...peers.map((name) => figures[name].cpuUsPerMove));
  for (const own of Object.values(figures)) {
    if (figures.floor) own.timesFloor = own.cpuUsPerMove / figures.floor.cpuUsPerMove;
    if (peers.length > 0) own.timesBestPeer = own.cpuUsPerMove / bestPeer;
    if (figures.inarow) own.timesInarow = own.cpuUsPerMove / figures.inarow.cpuUsPerMove;
  }
  return figures;
}

async function measureMemory(name) {
  const contender = await Contender.start(name, options);
  await sleep(300);
  const empty = contender.residentBytes();
  const games = Math.ceil(options.connections / 2);
  await contender.ask("seat", games);
  await sleep(1000);
  const bytesPerConnection = (contender.residentBytes() - empty) / (2 * games);
  await contender.stop();
  return { bytesPerConnection };
}

const COLUMNS = {
  cpuUsPerMove: ["CPU µs/move", 1],
  timesFloor: ["/ floor", 2],
  timesBestPeer: ["/ best peer", 2],
  timesInarow: ["/ inarow", 2],
  movesPerSecond: ["moves/s", 0],
  p50Ms: ["p50 ms", 2],
  p99Ms: ["p99 ms", 2],
  bytesPerConnection: ["bytes/connection", 0],
};

function table(title, results) {
  const keys = Object.keys(COLUMNS).filter((key) => Object.values(results).some((figures) => key in figures));
  const line = (name, cell) =>
    name.padEnd(18) + keys.map((key) => cell(key).padStart(COLUMNS[key][0].length + 2)).join("");
  const rows = Object.entries(results).map(([name, figures]) =>
    line(name, (key) => figures[key].toFixed(COLUMNS[key][1])),
  );
  return ["", line(title, (key) => COLUMNS[key][0]), ...rows].join("\n");
}

const machine = { cpu: os.cpus()[0].model, cores: os.availableParallelism(), node: process.version };
const tables = {};
function publish(title, results) {
  tables[title] = results;
  if (!options.json) console.log(table(title, results));
}

try {
  if (!options.json) console.log(`${machine.cpu}, ${machine.cores} cores, Node ${machine.node}`);
  for (const games of options.games) {
    const names = options.only.filter((name) => games <= (SERVERS[name].mostGames ?? games));
    const runs = [];
    while (runs.length < options.runs) runs.push(await measurePlay(names, games));
    const medians = (name) => Object.keys(runs[0][name]).map((key) => [key, median(runs.map((run) => run[name][key]))]);
    publish(`${games} games`, Object.fromEntries(names.map((name) => [name, Object.fromEntries(medians(name))])));
  }
  if (options.connections > 0) {
    const memory = {};
    for (const name of options.only.filter((name) => name !== "rated")) memory[name] = await measureMemory(name);
    publish(`${options.connections} connections`, memory);
  }
  if (options.json) console.log(JSON.stringify({ machine, options, tables }, null, 2));
} catch (error) {
  console.error(`compare: ${error.message}`);
  process.exit(1);
}
