import assert from "node:assert/strict";
import { test } from "node:test";
import { blankTab, LANDSCAPE, PHONE } from "./browser.js";
import { againstScript, assertInView, cell, press, sees, seesNo, seesPieces } from "./steps.js";

test("a tap only aims on 15x15, and the stone lands where it was confirmed", async (t) => {
  const page = await blankTab(t, PHONE);
  const robin = await againstScript(t, page, { variant: "freestyle" });
  const board = await page.locator("#board").boundingBox();
  await cell(page, "g8").tap();
  await cell(page, "o15").tap();
  await sees(page, "#place", "Place at o15");
  await assertInView(page, "#place");
  await page.tap("#place");
  assert.equal((await robin.next("moved")).at, "o15");
  await robin.ask("move", { at: "b2" });
  await seesPieces(page, 2);
  await cell(page, "a1").tap();
  await cell(page, "a1").tap();
  await seesPieces(page, 3);

  for (const [index, at] of ["o15", "b2", "a1"].entries()) {
    const drawn = await page.locator("#board .placed").nth(index).boundingBox();
    const touched = await cell(page, at).boundingBox();
    assert.ok(Math.hypot(drawn.x - touched.x, drawn.y - touched.y) < 2, `${at} is drawn where it is touched`);
  }
  assert.deepEqual(await page.locator("#board").boundingBox(), board);

  // Neither an aimed stone nor the question to resign is carried into another game.
  await robin.ask("move", { at: "c3" });
  await seesPieces(page, 4);
  await cell(page, "n14").tap();
  await press(page, "Resign", "#playing");
  await againstScript(t, page, { variant: "gomoku" });
  await sees(page, "#place", "Tap a point, then confirm");
  await seesNo(page, "dialog");
});

test("offers, clocks, names and the result are in view at 320x568 and in landscape, however it is scrolled", async (t) => {
  const page = await blankTab(t, PHONE);
  const settings = { variant: "freestyle", clock: { initial_ms: 600_000 }, opening: ["h8", "h9"] };
  const robin = await againstScript(t, page, settings, { name: "Robin Hood" });
  const check = async (offer) => {
    await page.locator(offer).waitFor();
    for (const size of [PHONE.viewport, LANDSCAPE]) {
      await page.setViewportSize(size);
      for (const top of [0, 1000]) {
        await page.evaluate((top) => scrollTo(0, top), top);
        await assertInView(page, offer, "#status", "#clock-x", "#clock-o", "#player-x .name", "#player-o .name");
      }
    }
  };
  for (let line = 0; line < 6; line++) await robin.ask("say", { text: "Good luck" });
  await robin.ask("offer", { what: "draw" });
  await check("#offer-draw");
  await robin.ask("resign");
  await robin.ask("offer", { what: "rematch" });
  await check("#offer-rematch");
});
