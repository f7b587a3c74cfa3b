import assert from "node:assert/strict";
import { test } from "node:test";
import { connectedTab, error, openTab } from "./harness.js";

test("a quiet line that answers pings stays up", async (t) => {
  const tab = await connectedTab(t);
  for (let ping = 0; ping < 5; ping++) {
    await tab.pass(2500);
    await tab.socket.answer("ping", { type: "ok" });
  }
  assert.deepEqual([tab.client.connection.state, tab.sockets.length], ["ready", 1]);
});

test("silence shows within 5 s, and a new socket follows within 2 s of the server, however long it was away", async (t) => {
  const tab = await connectedTab(t);
  tab.reachable = false;
  await tab.pass(5000);
  assert.ok(tab.client.connection.reconnecting);
  await tab.pass(120_000);
  assert.equal(tab.sockets.length, 1, "no socket is tried in vain");
  tab.reachable = true;
  await tab.pass(1500);
  await tab.socket.welcome();
  assert.deepEqual([tab.client.connection.state, tab.sockets.length], ["ready", 2]);
});

test("a slow line that speaks again is kept", async (t) => {
  const tab = await connectedTab(t);
  tab.reachable = false;
  await tab.pass(6000);
  await tab.socket.answer("ping", { type: "ok" });
  assert.deepEqual([tab.client.connection.state, tab.sockets.length], ["ready", 1]);
});

test("a password that takes long to hash is not taken for a lost line", async (t) => {
  const tab = await connectedTab(t);
  void tab.client.account.register("ada", "correct horse");
  await tab.pass(10_000);
  assert.equal(tab.client.connection.state, "ready");
});

test("a replaced connection does not come back by itself", async (t) => {
  const tab = await connectedTab(t);
  await tab.socket.drop(4001);
  await tab.pass(30_000);
  assert.deepEqual([tab.client.connection.state, tab.sockets.length], ["replaced", 1]);
});

test("a request waits for the first connection, and is refused at once on a lost one", async (t) => {
  const tab = openTab(t);
  const early = tab.client.connection.request({ type: "list" });
  await tab.socket.welcome();
  await tab.socket.answer("list", { type: "games", games: [] });
  assert.equal((await early).type, "games");
  await tab.socket.drop();
  assert.equal((await tab.client.connection.request({ type: "list" })).code, "offline");
});

test("a visitor whom the server bars stays connected, as a spectator", async (t) => {
  const tab = openTab(t);
  await tab.socket.answer("hello", error("banned"));
  const { state, player, barred } = tab.client.connection;
  assert.deepEqual([state, player, barred.code], ["ready", null, "banned"]);
});
