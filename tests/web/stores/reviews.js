import assert from "node:assert/strict";
import { test } from "node:test";
import { parsePlayed, subjectOf } from "../../../clients/web/src/review/played";
import { refusalText } from "../../../clients/web/src/words/words";
import { connectedTab, error, game, openTab, settle } from "./harness.js";

const RULES = { variant: "tictactoe", rows: 3, cols: 3, k: 3 };
const MOVES = ["b2", "b1", "a2", "c2", "a3", "a1"];
const judged = (ply, fields) => ({ ply, at: MOVES[ply - 1], line: [], verdict: null, forced_in: null, ...fields });
const MISSED = judged(3, { verdict: "missed_win", line: ["a1", "c3", "a3"], forced_in: 3 });
const REVIEW = { type: "review", done: true, moves: [judged(1), judged(2, { verdict: "losing" }), MISSED] };

const analysis = (moves, forced_in, fields) => ({
  type: "analysis",
  lines: [{ moves, forced_in, win: 0.25 }],
  ...fields,
});
const ended = (winner) => ({ type: "analysis", lines: [], outcome: { winner, reason: winner ? "line" : "full" } });

/** Its last socket is the review's. */
async function reviewingTab(t) {
  const tab = await connectedTab(t, { hash: "#review=g1" });
  await tab.socket.welcome();
  await tab.socket.answer("watch", game({ moves: MOVES, result: { winner: "x" }, turn: null }));
  assert.deepEqual(await tab.socket.answer("review", REVIEW), { type: "review", game: "g1" });
  return tab;
}

async function puzzleTab(t) {
  const tab = await reviewingTab(t);
  tab.client.review.setPuzzle(0);
  return [tab, tab.client.review, tab.client.review.trial];
}

test("a review has a connection of its own, as the same player, for as long as it is on the screen", async (t) => {
  const tab = openTab(t, { hash: "#review=g1" });
  await settle();
  assert.equal(tab.sockets.length, 1, "a second hello now would make a second guest");
  await tab.socket.welcome();
  assert.deepEqual(await tab.socket.welcome(), { type: "hello", token: "secret", shared: true });
  assert.deepEqual(tab.sockets[0].requests, []);
  tab.client.go("home");
  assert.deepEqual([tab.sockets[0].closed, tab.sockets[1].closed, tab.client.review], [false, true, null]);
});

test("a review is asked for again after a lost connection or a full queue, and grows where the user is", async (t) => {
  const tab = await reviewingTab(t);
  const { review } = tab.client;
  review.seek(3, true);
  await tab.reconnect();
  await tab.socket.answer("review", error("rate_limited", { retry_after_ms: 500 }));
  assert.match(refusalText(review.refusal), /starts by itself/);
  await tab.pass(500);
  await tab.socket.answer("review", REVIEW);
  await tab.socket.push({ ...REVIEW, moves: [...REVIEW.moves, judged(4, { verdict: "mistake" })] });
  assert.deepEqual([review.refusal, review.marked.length, review.moves], [null, 3, ["b2", "b1"]]);
});

test("a move of one's own is answered by the engine, judged for its player, and can be taken back", async (t) => {
  const tab = await reviewingTab(t);
  const { review } = tab.client;
  review.seek(1);
  void review.play("a2");
  void review.play("a3");
  const request = await tab.socket.answer("analyse", analysis(["a1", "c3", "c1"], 3));
  assert.deepEqual(request, { type: "analyse", ...RULES, moves: ["b2", "a2"] });
  await tab.socket.answer("analyse", analysis(["b1"], null, { forbidden: ["b3"] }));
  const { trial } = review;
  const { moves, line, win, forcedIn } = trial.step;
  assert.deepEqual([moves, line, win, forcedIn], [["b2", "a2", "a1"], ["c3", "c1"], 0.75, -2]);

  await review.play("b3");
  assert.deepEqual([trial.refusal.code, tab.socket.requests], ["illegal", []]);
  trial.undo();
  assert.deepEqual([trial.step.moves, trial.refusal], [["b2"], null]);
});

test("a puzzle takes any move that keeps a forced win, and is solved by the winning line", async (t) => {
  const [tab, review, trial] = await puzzleTab(t);
  assert.deepEqual([trial.step.moves, trial.side], [["b2", "b1"], "x"]);
  void review.play("c1");
  await tab.socket.answer("analyse", analysis(["a3"], null));
  assert.equal((await tab.socket.answer("analyse", analysis(["a3", "c3"], -2))).think_ms, 2000);
  await tab.socket.answer("analyse", analysis(["c3"], 2));
  assert.deepEqual([trial.step.moves.slice(2), trial.isSolved], [["c1", "a3"], false]);
  void review.play("c3");
  await tab.socket.answer("analyse", ended("x"));
  assert.deepEqual([trial.isSolved, trial.mayPlay, [...review.solved]], [true, false, [3]]);
});

test("a puzzle turns down a move with no proven win, but never the proof's own move", async (t) => {
  const [tab, review, trial] = await puzzleTab(t);
  for (const replies of [[analysis(["a1"], null), analysis(["a1"], null)], [analysis(["a1"], 2)], [ended(null)]]) {
    void review.play("b3");
    for (const reply of replies) await tab.socket.answer("analyse", reply);
    assert.deepEqual([trial.missed, trial.step.moves.length, tab.socket.requests], ["b3", 2, []]);
  }
  void review.play("a1");
  await tab.socket.answer("analyse", analysis(["c3"], null));
  await tab.socket.answer("analyse", analysis(["a3"], null));
  assert.deepEqual([trial.missed, trial.step.moves.length], [null, 4]);
});

test("a refused or lost analysis is no wrong answer, and a slow one is no lost connection", async (t) => {
  const [tab, review, trial] = await puzzleTab(t);
  tab.sockets[0].answersPings = true;
  void review.play("c1");
  await tab.socket.answer("analyse", error("rate_limited", { retry_after_ms: 200 }));
  await tab.pass(8000);
  assert.deepEqual([trial.pending, review.connection.state], ["c1", "ready"]);
  await tab.socket.answer("analyse", error("not_allowed"));
  assert.match(refusalText(trial.refusal), /rated or tournament game/);
  void review.play("c1");
  await tab.socket.drop();
  assert.deepEqual([trial.refusal.code, trial.missed, trial.mayPlay], ["offline", null, true]);
});

test("a record goes to the server as its bytes, and its review's address holds its moves", async (t) => {
  const tab = await connectedTab(t);
  const { client } = tab;
  const file = new Blob([new Uint8Array([0x28, 0xba, 0xda])]);
  const record = { type: "record", ...RULES, moves: MOVES, warnings: [] };
  tab.serve = (path, body) =>
    body === file ? { value: record } : { refusal: error("bad_record", { message: "Why." }) };
  await client.openRecord(file);
  assert.deepEqual([tab.hash, client.records.isUtf8], ["#review=tictactoe-3x3-3-b2b1a2c2a3a1", false]);
  await tab.socket.welcome();
  assert.deepEqual(await tab.socket.answer("review", REVIEW), { type: "review", ...RULES, moves: MOVES });
  await client.openRecord(undefined, { variant: "renju", encoding: "GB18030" });

  await client.openRecord(new Blob(["junk"]));
  assert.deepEqual([tab.hash, client.records.isUtf8], ["#record", true]);
  assert.match(refusalText(client.records.refusal), /Why\./);
  await client.openRecord(new Blob([new Uint8Array((1 << 20) + 1)]));
  assert.match(refusalText(client.records.refusal), /over 1 MiB/);
  assert.deepEqual(tab.fetched, ["records?", "records?variant=renju&encoding=GB18030", "records?"]);
});

test("an address gives back its moves, and one that cannot be drawn gives nothing", () => {
  const played = { variant: "caro", rows: 19, cols: 26, k: 5, moves: ["z19", "a1", "k10"] };
  assert.deepEqual(parsePlayed(subjectOf(played)), played);
  for (const subject of ["g1", "chess-8x8-5-", "caro-99x9999-5-", "caro-9x9-5-a1a1", "caro-9x9-5-j1", "caro-9x9-5-a"]) {
    assert.equal(parsePlayed(subject), null, subject);
  }
});
