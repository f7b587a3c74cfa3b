import assert from "node:assert/strict";
import { test } from "node:test";
import { countdown } from "../../../clients/web/src/game/detail";
import { textOf } from "../../../clients/web/src/words/describe";
import { connectedTab, error, game, person, playingTab } from "./harness.js";

const clock = { x_ms: 60_000, o_ms: 50_000, initial_ms: 60_000, increment_ms: 0 };
const moved = (fields) => ({ type: "moved", game: "g1", you: "x", result: null, ...fields });
const offer = (what, side, state = "open") => ({ type: "offer", game: "g1", what, side, state });
const result = { winner: "o", reason: "resign" };

test("an unanswered move is sent again, with its ply, on the next connection", async (t) => {
  const tab = await playingTab(t);
  void tab.client.table.move("b2");
  await tab.reconnect({ games: ["g1"] });
  const request = await tab.socket.answer("move", moved({ ply: 1, side: "x", at: "b2", turn: "o" }));
  assert.deepEqual(request, { type: "move", game: "g1", at: "b2", ply: 1 });
  assert.deepEqual([tab.client.table.game.moves, tab.client.table.pending], [["b2"], null]);
});

test("a game that ended during a lost connection shows its result", async (t) => {
  const tab = await playingTab(t);
  await tab.reconnect();
  await tab.socket.answer("watch", game({ turn: null, result }));
  assert.deepEqual(tab.client.table.game.result, result);
});

test("only the clock of the side to move runs, and not during a turn that is off the clock", async (t) => {
  const tab = await playingTab(t, { clock, turn_limit_ms: 30_000 });
  const { table } = tab.client;
  assert.deepEqual([table.timeLeft("x", 10_000), table.turnLeft(10_000)], [60_000, 20_000]);
  await tab.socket.push(moved({ ply: 1, side: "x", at: "a1", turn: "o", clock }));
  assert.deepEqual(
    [table.timeLeft("x", 10_000), table.timeLeft("o", 10_000), table.timeLeft("o", 99_000)],
    [60_000, 40_000, 0],
  );
});

test("the nearest forfeit is the one that is counted down", async (t) => {
  const tab = await playingTab(t, { moves: ["a1", "b2"], turn_limit_ms: 600_000 });
  const warning = (now) => {
    const phrase = countdown(tab.client.table, now);
    return phrase && textOf(phrase);
  };
  assert.deepEqual([warning(0), warning(540_000)], [null, "Move in 1:00 or lose on time"]);
  await tab.socket.push({ type: "presence", game: "g1", side: "o", online: false, forfeit_in_ms: 570_000 });
  assert.equal(warning(540_000), "robin is away: 0:30 to return");
});

test("an offer of ours that stands after a lost connection is kept, and one that lapsed is reported", async (t) => {
  const tab = await playingTab(t);
  void tab.client.table.negotiate("offer", "draw");
  await tab.socket.answer("offer", { type: "ok" });
  await tab.reconnect({ games: ["g1"] });
  await tab.socket.push(offer("draw", "x"));
  await tab.socket.answer("watch", game());
  assert.deepEqual([[...tab.client.table.offers], tab.told], [[["draw", "us"]], []]);

  await tab.reconnect({ games: ["g1"] });
  await tab.socket.answer("watch", game());
  assert.deepEqual([[...tab.client.table.offers], tab.told], [[], ["offer lapsed"]]);
});

test("a rematch takes the screen and the chat, and another new game takes neither", async (t) => {
  const tab = await playingTab(t);
  await tab.socket.push({ type: "said", game: "g1", side: "o", text: "hello" });
  await tab.socket.push(game({ turn: null, result }));
  await tab.socket.push(offer("rematch", "o"));
  await tab.socket.push(game({ game: "other", players: { x: person("me"), o: person("stranger") } }));
  assert.equal(tab.hash, "#game=g1");
  await tab.socket.push(game({ game: "g2", you: "o", players: { x: person("robin"), o: person("me") } }));
  assert.equal(tab.hash, "#game=g2");
  assert.deepEqual(
    tab.client.table.chat.map(({ text, ours }) => [text, ours]),
    [["hello", false]],
  );
});

test("a game that cannot be read just now is asked for again, and an unknown one is not", async (t) => {
  const tab = await playingTab(t);
  tab.client.go("game", "far");
  await tab.socket.answer("watch", error("unavailable", { retry_after_ms: 500 }));
  await tab.pass(500);
  await tab.socket.answer("watch", error("no_such_game"));
  await tab.pass(1900);
  assert.deepEqual([tab.client.games.refusal.code, tab.socket.requests], ["no_such_game", []]);
});

test("a spectator asks after a game's end until its rematch is named", async (t) => {
  const tab = await connectedTab(t, { hash: "#game=g1" });
  const ended = game({ you: null, turn: null, result });
  await tab.socket.answer("watch", game({ you: null }));
  await tab.socket.push(ended);
  for (const rematch of [undefined, "g2"]) {
    await tab.pass(2000);
    await tab.socket.answer("watch", { ...ended, rematch });
  }
  await tab.pass(2000);
  assert.equal(tab.client.table.game.rematch, "g2");
  assert.ok(!tab.socket.requests.some(({ type }) => type === "watch"));
});
