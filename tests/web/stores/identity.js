import assert from "node:assert/strict";
import { test } from "node:test";
import { connectedTab, error, openTab, person, storage } from "./harness.js";

const released = (id, used) => ({ [`player.${id}`]: { id, token: `${id}-token`, games: [], holder: null, used } });
const savedIn = (area, key) => JSON.parse(area.getItem(`inarow:/:${key}`));

test("two tabs that start at the same moment end as one player", async (t) => {
  const area = storage();
  const [first, second] = [openTab(t, { area }), openTab(t, { area })];
  await first.socket.welcome({ token: "first" });
  await second.socket.welcome({ token: "second", player: person("other") });
  assert.deepEqual(await second.socket.welcome({ token: "first" }), { type: "hello", token: "first", shared: true });
  assert.equal(savedIn(area, "token"), "first");
});

test("of the first release's players the latest is taken up, and another is forgotten only if it has no game", async (t) => {
  const area = storage({
    ...released("empty", 1),
    ...released("latest", 9),
    ...released("played", 5),
    ...released("unheard", 0),
  });
  const tab = openTab(t, { area });
  assert.equal((await tab.socket.welcome({ token: "latest-token" })).token, "latest-token");
  const [, played, empty, unheard] = tab.sockets;
  assert.equal((await played.welcome({ player: person("played") })).token, "played-token");
  const summary = { game: "old", players: { x: person("robin"), o: person("played") }, finished_at: null };
  await played.answer("history", { type: "games", games: [summary] });
  await empty.welcome();
  await empty.answer("history", { type: "games", games: [] });
  await unheard.welcome();
  await unheard.answer("history", error("unavailable"));

  assert.deepEqual(tab.client.formerGuests.finished, [{ summary, you: "o" }]);
  assert.deepEqual(
    tab.client.identity.formerGuests().map(({ id }) => id),
    ["played", "unheard"],
  );
  assert.ok(played.closed && empty.closed);
});

test("a revoked token is dropped, and the user is told", async (t) => {
  const tab = openTab(t, { area: storage({ token: "old" }) });
  await tab.socket.welcome({ token: "old", player: person("me", { handle: "ada" }) });
  await tab.socket.drop(4002);
  await tab.pass(200);
  await tab.socket.answer("hello", error("bad_token"));
  assert.equal((await tab.socket.welcome({ player: person("guest") })).token, undefined);
  assert.deepEqual(tab.told, ["signed out"]);
});

test("a server that is only unavailable costs nobody their token", async (t) => {
  const tab = openTab(t, { area: storage({ token: "kept" }) });
  await tab.socket.answer("hello", error("unavailable"));
  await tab.pass(200);
  assert.equal((await tab.socket.welcome()).token, "kept");
});

test("a failed sign-in leaves the guest be, and a good one keeps the guest's token aside", async (t) => {
  const area = storage();
  const tab = await connectedTab(t, { area });
  const failing = tab.client.account.signIn("ada", "wrong horse", "Web");
  await tab.socket.answer("login", error("bad_login"));
  assert.equal((await failing).code, "bad_login");
  assert.equal(tab.sockets[0].closed, false);

  void tab.client.account.signIn("＠Ada ", "correct horse", "Web");
  assert.equal((await tab.socket.answer("login", { type: "welcome", token: "account" })).handle, "Ada");
  assert.deepEqual([savedIn(area, "token"), savedIn(area, "player.me").token], ["account", "secret"]);
});
