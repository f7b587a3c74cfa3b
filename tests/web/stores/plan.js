import assert from "node:assert/strict";
import { test } from "node:test";
import { FIRST_PLAN, organizeRequest } from "../../../clients/web/src/tournament/plan";
import { refusalText } from "../../../clients/web/src/words/words";

const NOW = new Date("2030-05-01T18:00").getTime();
const requestOf = (fields) => organizeRequest({ ...FIRST_PLAN, name: "Club night", ...fields }, NOW);

test("a tournament's form takes numbers and handles as people type or paste them", () => {
  const typed = {
    name: " Club\tnight ",
    rounds: "７",
    entrants: "@Ada,\r\nｂｏｂ； cy-3\t",
    starts_at: "2030-05-01T19:30",
  };
  const { name, rounds, entrants, starts_at, break_ms, clock } = requestOf(typed);
  assert.deepEqual([name, rounds, entrants, break_ms], ["Club night", 7, ["Ada", "bob", "cy-3"], 30_000]);
  assert.equal(Date.parse(starts_at) - NOW, 90 * 60_000);
  assert.deepEqual(clock, { initial_ms: 300_000, increment_ms: 3000 });
  const ladder = requestOf({ system: "ladder", rounds: "nonsense" });
  assert.deepEqual([ladder.rounds, ladder.break_ms, ladder.entrants], [undefined, 0, undefined]);
});

test("each mistake in it names its field, and says what to type", () => {
  for (const [fields, field, text] of [
    [{ name: "\u200b " }, "name", /1 to 80 visible/],
    [{ name: "x".repeat(81) }, "name", /1 to 80 visible/],
    [{ rounds: "31" }, "rounds", /1 to 30/],
    [{ games: "1.5" }, "games", /1 to 10/],
    [{ break_ms: "-1" }, "break_ms", /0 to 86400/],
    [{ minutes: "" }, "minutes", /needs a clock/],
    [{ rows: "2" }, "rows", /3 to 26/],
    [{ entrants: "ada Zoë" }, "entrants", /“Zoë” is not a handle/],
    [{ starts_at: "2030-05-01T17:59" }, "starts_at", /leave it empty/],
    [{ rated: true, bots: ["easy"] }, undefined, /Bots do not play rated/],
  ]) {
    const refusal = requestOf(fields);
    assert.equal(refusal.field, field);
    assert.match(refusalText(refusal), text);
  }
});
