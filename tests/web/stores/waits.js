import assert from "node:assert/strict";
import { test } from "node:test";
import { connectedTab, error, game, openTab, person } from "./harness.js";

const PLAY = { type: "play", variant: "tictactoe", opponent: "human" };
const WAITING = { type: "waiting", bot_in_ms: null };
const invitation = (fields) => ({
  type: "invitation",
  room: "r1",
  state: "open",
  from: person("me"),
  to: null,
  game: null,
  ...fields,
});

async function waitingTab(t) {
  const tab = await connectedTab(t);
  void tab.client.seek(PLAY);
  await tab.socket.answer("play", WAITING);
  return tab;
}

test("a wait is asked for again after a lost connection and after a reload", async (t) => {
  const tab = await waitingTab(t);
  await tab.reconnect();
  assert.deepEqual(await tab.socket.answer("play", WAITING), PLAY);
  const reloaded = await connectedTab(t, { hash: tab.hash, wish: tab.wish });
  assert.deepEqual(await reloaded.socket.answer("play", WAITING), PLAY);
});

test("a wait that became a game unheard leads to that game, and not to a second one", async (t) => {
  const tab = await waitingTab(t);
  await tab.reconnect({ games: ["g1"] });
  assert.equal(tab.hash, "#game=g1");
  assert.ok(!tab.socket.requests.some(({ type }) => type === "play"));
});

test("an unavailable with no id is shown until the wait is held again", async (t) => {
  const tab = await waitingTab(t);
  await tab.socket.push(error("unavailable"));
  await tab.pass(2000);
  await tab.socket.answer("play", error("unavailable"));
  assert.equal(tab.client.wait.trouble.code, "unavailable");
  await tab.pass(2000);
  await tab.socket.answer("play", WAITING);
  assert.deepEqual([tab.client.wait.trouble, tab.hash], [null, "#play"]);
});

test("a game that another tab starts does not end the wait, and leaving the screen does", async (t) => {
  const tab = await waitingTab(t);
  await tab.socket.push(game({ players: { x: person("me"), o: person("bot", { bot: "easy" }) } }));
  assert.equal(tab.hash, "#play");
  tab.client.go("home");
  await tab.socket.answer("cancel", { type: "ok" });
  assert.equal(tab.client.wait.wish, null);
});

test("one's own invitation is looked at and never joined, and leads to its game", async (t) => {
  const tab = await connectedTab(t, { hash: "#room=R1" });
  await tab.socket.answer("invitation", invitation());
  assert.deepEqual([tab.socket.requests, tab.client.lobby.sent.length], [[], 1]);
  await tab.socket.push(invitation({ state: "started", game: "g1" }));
  assert.equal(tab.hash, "#game=g1");
});

test("a room that is no invitation is joined, and one that is nothing is refused once", async (t) => {
  const tab = openTab(t, { hash: "#room=typo" });
  await tab.socket.welcome();
  await tab.socket.answer("invitation", error("no_such_room"));
  await tab.socket.answer("join", error("no_such_room"));
  await tab.pass(1900);
  assert.deepEqual([tab.client.roomRefusal.code, tab.socket.requests], ["no_such_room", []]);
});
