import assert from "node:assert/strict";
import { test } from "node:test";
import { blankTab, PHONE, server, visit } from "./browser.js";
import { script } from "./programs.js";
import {
  againstScript,
  assertInView,
  cell,
  goHome,
  invite,
  move,
  press,
  roomOf,
  sees,
  seesNo,
  seesPieces,
} from "./steps.js";

const SWAP2 = { variant: "standard", opening_rule: "swap2" };
const TARAGUCHI = { variant: "renju", opening_rule: "taraguchi10" };

const cellsThatAre = (page, state) =>
  page.locator(`[data-cell][aria-label$="${state}"]`).evaluateAll((nodes) => nodes.map((node) => node.dataset.cell));

async function place(player, ...cells) {
  for (const at of cells) await player.ask("move", { at });
}

test("each championship game is one click", async (t) => {
  const page = await visit(t);
  await press(page, "Play a bot", "#standard");
  await sees(page, "#settings", "Standard gomoku · 15×15 · Swap2 · 5:00 + 3 s");
  await sees(page, "#opening", /^Stone 1: BlackYou place the first three stones/);
  await goHome(page);
  const robin = await script(t, server);
  const { variant, opening_rule, clock } = await robin.ask("invitation", {
    room: roomOf(await invite(page, "#renju")),
  });
  assert.deepEqual(
    { variant, opening_rule, clock },
    { ...TARAGUCHI, clock: { initial_ms: 300_000, increment_ms: 3000 } },
  );
});

test("Swap2: the opener places three stones, and is told of the colour that is left to them", async (t) => {
  const page = await blankTab(t);
  const robin = await againstScript(t, page, SWAP2);
  await move(page, "h8");
  await sees(page, "#opening b", "Stone 2: White");
  await move(page, "h9");
  await move(page, "k12");
  await sees(page, "#status", "Robin is choosing");
  await sees(page, "#opening", "Robin picks a colour, or adds two stones and hands that choice back.");
  await robin.ask("choose", { option: "x" });
  await sees(page, "#toast", "Colours are swapped: you now play White.");
  await sees(page, "#player-o .role", "Whiteyou");
  await sees(page, "#player-x .name", "Robin");
  await seesNo(page, "#opening");
  await move(page, "g7");
  assert.equal(await cell(page, "g7").getAttribute("aria-label"), "g7, White, last move");
});

test("Swap2 on a phone: the options are in view, and two more stones hand the choice back", async (t) => {
  const page = await blankTab(t, PHONE);
  const robin = await againstScript(t, page, { ...SWAP2, side: "x" });
  await place(robin, "h8", "h9", "k12");
  await sees(page, "#status", "Your choice");
  await assertInView(page, "#opening .actions");
  await press(page, "Add two stones");
  for (const [stone, at] of [
    ["4: White", "c3"],
    ["5: Black", "d4"],
  ]) {
    await sees(page, "#opening b", `Stone ${stone}`);
    await cell(page, at).tap();
    await press(page, `Place at ${at}`);
  }
  await sees(page, "#opening", /^Robin picks a colour for the rest of the game/);
  await robin.ask("choose", { option: "o" });
  await sees(page, "#status", "Robin to move");
  await sees(page, "#player-o .name", "Robin");
});

test("Taraguchi-10: the allowed square is shaded, colours are swapped, and ten moves are proposed", async (t) => {
  const page = await blankTab(t);
  const robin = await againstScript(t, page, { ...TARAGUCHI, side: "x" });
  await place(robin, "h8");
  await sees(page, "#status", "Your choice");
  assert.deepEqual(await cellsThatAre(page, "empty"), ["g7", "h7", "i7", "g8", "i8", "g9", "h9", "i9"]);
  const shade = await page
    .locator(".allowed")
    .evaluate((node) => ["x", "y", "width"].map((key) => node.getBBox()[key]));
  assert.deepEqual(shade, [5.5, 5.5, 3]);
  await cell(page, "a1").click();
  await sees(page, "#toast", "This stone must go on one of the marked points.");
  await press(page, "Swap to Black");
  await sees(page, "#player-x .role", "Blackyou");
  await place(robin, "h9");
  await press(page, "Stay Black");
  await move(page, "h10");
  await place(robin, "h11");

  await press(page, "Propose ten moves");
  const cells = ["a1", "g5", "g6", "g7", "g8", "g9", "g10", "g11", "g12", "g13"];
  for (const at of cells.slice(0, 5)) await cell(page, at).click();
  await cell(page, "i7").click();
  await sees(page, "#toast", /^That point mirrors g7/);
  for (const at of cells.slice(5)) await cell(page, at).click();
  await press(page, "Propose (10 of 10)");
  await sees(page, "#opening", /^Robin keeps one of the ten proposed moves/);
  await page.reload();
  await sees(page, "#status", "Robin is choosing");
  assert.deepEqual(await cellsThatAre(page, "proposed"), cells);
  await place(robin, "a1", "g8");
  await sees(page, "#status", "Your turn");
  await seesNo(page, "#opening, .proposed, .allowed");
});

test("Taraguchi-10: White keeps one of the proposals, and moves again", async (t) => {
  const page = await blankTab(t);
  const robin = await againstScript(t, page, { ...TARAGUCHI, side: "x" });
  for (const [pieces, theirs, ours] of [
    [1, "h8", "h9"],
    [3, "j10", "g7"],
  ]) {
    await place(robin, theirs);
    await seesPieces(page, pieces);
    await cell(page, ours).click();
    await seesPieces(page, pieces + 1);
  }
  await robin.ask("propose", { cells: [..."abcdefghij"].map((column) => `${column}2`) });
  await sees(page, "#opening", /^These are Black’s ten proposed moves/);
  assert.equal(await page.locator("#board .proposed").count(), 10);
  await cell(page, "c2").click();
  await sees(page, "#detail", "Black stone at c2.");
  await move(page, "i8");
  await sees(page, "#status", "Robin to move");
});

test("rows can be counted from the bottom and stones numbered; the wire does not change", async (t) => {
  const page = await blankTab(t);
  const robin = await againstScript(t, page, { variant: "freestyle", opening: ["h8", "h9"] });
  await seesNo(page, ".move-numbers");
  await sees(page, "#coordinates", /o123456789101112131415$/);
  await page.getByLabel("Count rows from the bottom").check();
  await page.getByLabel("Move numbers").check();
  await page.reload();
  await sees(page, "#coordinates", /o151413121110987654321$/);
  await page.getByRole("gridcell", { name: "c1, empty" }).click();
  assert.equal((await robin.next("moved")).at, "c15");
  await robin.ask("move", { at: "a1" });
  await sees(page, "#detail", "Robin played a15.");
  await sees(page, ".move-numbers", "1234");
});
