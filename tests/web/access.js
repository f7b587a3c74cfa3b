import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { en } from "../../clients/web/en.js";
import { zh } from "../../clients/web/zh.js";
import { againstScript, blankTab, cell, nameOf, PHONE, press, sees, seesPieces, visit } from "./browser.js";

test("on a 360 px phone a tap only aims on 15x15, and the stone lands where it was confirmed", async (t) => {
  const page = await blankTab(t, PHONE);
  const robin = await againstScript(t, page, { variant: "freestyle" });
  const board = await page.locator("#board").boundingBox();
  await cell(page, "g8").tap();
  await cell(page, "o15").tap();
  await sees(page, "#place", "Place at o15");
  const button = await page.locator("#place").boundingBox();
  assert.ok(button.y + button.height <= PHONE.viewport.height, "the button needs no scrolling");
  await page.tap("#place");
  assert.equal((await robin.next("moved")).at, "o15");
  robin.send("move", { at: "b2" });
  await seesPieces(page, 2);
  await cell(page, "a1").tap();
  await cell(page, "a1").tap();
  await seesPieces(page, 3);

  for (const [index, at] of ["o15", "b2", "a1"].entries()) {
    const drawn = await page.locator("#position .placed").nth(index).boundingBox();
    const touched = await cell(page, at).boundingBox();
    assert.ok(Math.hypot(drawn.x - touched.x, drawn.y - touched.y) < 2, `${at} is drawn where it is touched`);
  }
  assert.deepEqual(await page.locator("#board").boundingBox(), board);
});

test("neither an aimed stone nor the question to resign is carried into another game", async (t) => {
  const page = await blankTab(t, PHONE);
  await againstScript(t, page, { variant: "freestyle" });
  await cell(page, "o15").tap();
  await press(page, "Resign", "#playing");
  await againstScript(t, page, { variant: "gomoku" });
  await sees(page, "#place", "Tap a point, then confirm");
  assert.equal(await page.isVisible("dialog"), false);
});

test("the keyboard alone plays, and moves are announced", async (t) => {
  const page = await visit(t);
  await nameOf(page);
  const onBotButton = () => page.evaluate(() => document.activeElement.matches('#tictactoe [value="bot"]'));
  for (let tabs = 0; tabs < 12 && !(await onBotButton()); tabs++) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await sees(page, "#status", "Your turn");
  for (const key of ["ArrowUp", "ArrowUp", "End", "ArrowDown", "Space"]) await page.keyboard.press(key);
  await sees(page, "[aria-live]", /played c2\..*Bot \(Medium\) played [a-c][1-3]\. Your turn/);
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "c2, Crosses");
});

async function audit(page, screen) {
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const findings = violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${screen}: ${id} at ${target}`));
  assert.deepEqual(findings, []);
  const spare = await page.evaluate(() => document.documentElement.clientWidth - document.body.scrollWidth);
  assert.ok(spare >= 0, `${screen} is wider than the window`);
}

for (const [name, words, options] of [
  ["light, English, desktop", en, {}],
  ["dark, Chinese, phone", zh, { ...PHONE, colorScheme: "dark", locale: "zh-CN" }],
]) {
  test(`axe-core finds nothing on any screen: ${name}`, async (t) => {
    const page = await visit(t, undefined, options);
    await page.evaluate(axe.source);
    await press(page, words.friend, "#gomoku");
    await sees(page, "#wait-title", words.invite);
    await audit(page, "invitation");

    const robin = await againstScript(t, page, { opening: ["a1", "b1"], clock: { initial_ms: 600_000 } });
    robin.send("say", { text: "W".repeat(280) });
    robin.send("offer", { what: "draw" });
    await sees(page, "#offer-draw-text", /Robin/);
    await audit(page, "game");
    await press(page, words.resign, "#playing");
    await audit(page, "resigning");
    await press(page, words.resign, "dialog");
    await sees(page, "#status", words.youLost);
    await audit(page, "replay");

    await page.click("header a");
    await page.click("summary");
    await sees(page, "#finished-list", /Robin/);
    await audit(page, "home");
  });
}

test("the chosen language and theme are remembered", async (t) => {
  const page = await visit(t);
  await press(page, en.theme);
  await press(page, "中文");
  await page.reload();
  await sees(page, "#gomoku h2", "五子棋");
  const root = await page.locator("html").evaluate((node) => [node.lang, getComputedStyle(node).colorScheme]);
  assert.deepEqual(root, ["zh-Hans", "dark"]);
  assert.equal(await page.locator('[data-t]:empty, [data-label][aria-label=""]').count(), 0);
});

test("both languages fill in the same blanks", () => {
  const blanks = (words) => Object.entries(words).map(([key, text]) => [key, text.match(/\{\d\}/g)?.sort()]);
  assert.deepEqual(blanks(zh), blanks(en));
});
