import assert from "node:assert/strict";
import { test } from "node:test";
import { imagesOf } from "../../../clients/web/src/opening/symmetry";
import { game, person, playingTab } from "./harness.js";

const SWAP2 = { variant: "standard", rows: 15, cols: 15, k: 5, opening_rule: "swap2" };
const TARAGUCHI = { ...SWAP2, variant: "renju", opening_rule: "taraguchi10" };

test("offers, chat and an absence follow the person through a swap", async (t) => {
  const moves = ["h8", "h9", "j10"];
  const tab = await playingTab(t, { ...SWAP2, moves, turn: "o", stone: "o", options: ["x", "o", "place_two"] });
  await tab.socket.push({ type: "said", game: "g1", side: "o", text: "hmm" });
  await tab.socket.push({ type: "offer", game: "g1", what: "draw", side: "o", state: "open" });
  const players = { x: person("robin", { online: false, forfeit_in_ms: 9000 }), o: person("me") };
  await tab.socket.push(game({ ...SWAP2, moves, players, you: "o", turn: "o" }));
  const { table } = tab.client;
  assert.deepEqual([table.ourTurn, table.offerToUs("draw"), table.chat[0].ours], [true, true, false]);
  assert.deepEqual([table.graceLeft("x", 0), table.graceLeft("o", 0)], [9000, null]);
});

test("a move ends the step that it answers, and the opening cannot be taken back", async (t) => {
  const step = { turn: "o", stone: "o", options: ["x", "o", "place_two"] };
  const tab = await playingTab(t, { ...SWAP2, moves: ["h8", "h9", "j10"], ...step });
  const { table } = tab.client;
  const moved = (ply, at, turn) =>
    tab.socket.push({ type: "moved", game: "g1", ply, at, you: "x", turn, result: null });
  await moved(4, "a1", "x");
  assert.deepEqual([table.game.options, table.mayTakeBack, table.mayAbort], [undefined, false, false]);
  await moved(5, "a2", "o");
  assert.ok(table.mayTakeBack);
});

test("symmetry is about the stones' own axes, and respects their colours", () => {
  const twins = (cell, moves) => [...new Set(imagesOf(cell, moves))].filter((image) => image !== cell).sort();
  assert.deepEqual(twins("g5", ["h8", "h9", "h10", "h11"]), ["i5"]);
  assert.deepEqual(twins("f8", ["h8", "h9", "i8", "i9"]), ["k8"], "an axis between two columns");
  assert.deepEqual(twins("g8", ["h8", "h9", "i9", "i8"]), ["h7", "i10", "j9"], "both diagonals, and a half turn");
  assert.deepEqual(twins("g8", ["h8", "h9", "j10", "g7"]), []);
});

test("a proposal takes ten points that do not mirror each other, and outlasts a lost connection", async (t) => {
  const state = {
    ...TARAGUCHI,
    moves: ["h8", "h9", "h10", "h11"],
    stone: "x",
    allowed: ["g8"],
    options: ["x", "o", "propose"],
  };
  const tab = await playingTab(t, state);
  const { table } = tab.client;
  assert.equal((await table.move("a1")).code, "not_allowed");
  table.setProposal([]);
  for (let row = 1; row <= 10; row++) assert.equal(await table.move(`a${row}`), null);
  assert.deepEqual((await table.move("o3")).values, ["a3"]);
  assert.equal((await table.move("b1")).code, "proposal_full");
  await table.move("a3");
  await table.move("o3");
  await tab.reconnect({ games: ["g1"] });
  await tab.socket.push(game(state));

  void table.propose();
  const { cells, ply } = await tab.socket.answer("propose", game({ ...state, turn: "o", options: [] }));
  assert.deepEqual([cells.join(" "), ply, table.proposal], ["a1 a2 a4 a5 a6 a7 a8 a9 a10 o3", 5, null]);
});
