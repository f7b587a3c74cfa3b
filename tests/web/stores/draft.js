import assert from "node:assert/strict";
import { test } from "node:test";
import { FIRST_DRAFT, requestOf, settingsOf } from "../../../clients/web/src/home/draft";
import { refusalText } from "../../../clients/web/src/words/words";

const read = (fields) => settingsOf({ ...FIRST_DRAFT, ...fields });

test("numbers are read as people type them", () => {
  assert.deepEqual(read({ rows: " ７ ", cols: "09", k: "4.0", minutes: "1,5", increment: "" }), {
    variant: "freestyle",
    rows: 7,
    cols: 9,
    k: 4,
    clock: { initial_ms: 90_000, increment_ms: 0 },
    rated: false,
    opening_rule: undefined,
  });
});

test("a size follows the variant only until it is typed, and a variant of five overrules a typed length", () => {
  const { rows, cols, k } = read({ variant: "renju", rows: "19", k: "4" });
  assert.deepEqual([rows, cols, k], [19, 15, 5]);
});

test("a wrong setting names its field and its range", () => {
  for (const [fields, field, text] of [
    [{ rows: "" }, "rows", /from 3 to 26/],
    [{ cols: "1e1" }, "cols", /from 3 to 26/],
    [{ cols: "7.5" }, "cols", /whole number/],
    [{ variant: "caro", rows: "4" }, "rows", /from 5 to 26/],
    [{ rows: "4", cols: "4" }, "k", /from 3 to 4/],
    [{ minutes: "0" }, "minutes", /from 0\.1 to 180/],
    [{ minutes: "5", increment: "-1" }, "increment", /from 0 to 180/],
    [{ fairOpening: true, cols: "8" }, "cols", /^Swap2 .* at least 9×9/],
    [{ fairOpening: true, k: "4" }, "k", /^Swap2 is five in a row/],
    [{ fairOpening: true, variant: "renju", rows: "19" }, "rows", /^Taraguchi-10 is played on 15×15/],
    [{ rated: true }, "minutes", /needs a clock/],
    [{ rated: true, minutes: "5", cols: "19" }, "cols", /5 in a row on 15×15/],
  ]) {
    assert.equal(read(fields).field, field);
    assert.match(refusalText(read(fields)), text);
  }
});

test("a rated game is never asked of a bot", () => {
  assert.equal(requestOf({ rated: true }, "bot", "max").code, "rated_bot");
  assert.deepEqual(requestOf({ rated: true }, "anyone", "max"), { type: "play", rated: true, opponent: "human" });
});

test("a fair opening is the rule that suits the variant", () => {
  const rules = ["tictactoe", "gomoku", "renju"].map((variant) => read({ variant, fairOpening: true }).opening_rule);
  assert.deepEqual(rules, [undefined, "swap2", "taraguchi10"]);
});
