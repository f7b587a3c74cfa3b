import assert from "node:assert/strict";
import { test } from "node:test";
import { blankTab, server, visit } from "./browser.js";
import { againstScript, cell, field, move, nameOf, press, sees, seesPieces } from "./steps.js";

test("a finished game is reviewed with one click, and its missed win is a puzzle", async (t) => {
  const page = await blankTab(t);
  const robin = await againstScript(t, page, { opening: ["b2", "b1"] });
  // Every move but this one wins.
  await move(page, "b3");
  await robin.ask("resign");
  await page.getByRole("link", { name: "Review the game" }).click();
  await sees(page, "#marked", /2\. b1 Noughts, Losing move.*3\. b3 Crosses, Missed win/);
  assert.equal(await cell(page, "b3").getAttribute("aria-label"), "b3, Crosses, Missed win, last move");
  await page.click("#marked li:last-child button");
  await sees(page, "#comment", /A forced win in 3/);
  await sees(page, ".variation", /^123/);

  await page.click("#find-the-win");
  await cell(page, "b3").click();
  await sees(page, "#comment", /no forced win after b3/);
  await cell(page, "a1").click();
  await sees(page, "#comment", /Right\. The engine defends at c3/);
  await cell(page, "a3").click();
  await seesPieces(page, 6);
  await page.locator('[data-cell="a2"][aria-label$="empty"], [data-cell="c1"][aria-label$="empty"]').click();
  await sees(page, "#comment", /You found the win/);
});

test("a record is pasted or dropped, with its faults and warnings shown", async (t) => {
  const page = await visit(t, `${server.url}#record`);
  await field(page, "record").fill("<b>no record</b>");
  await press(page, "Review");
  await sees(page, "#record .problem", /^This record cannot be read: .*SGF/);
  await field(page, "record").fill("(;GM[4]SZ[15]PB[<i>Ada]PW[Bo];B[hh];W[ii])(;GM[4]SZ[15];B[aa])");
  await press(page, "Review");
  await sees(page, ".sides", "<i>AdaBo");
  await sees(page, "#warnings", /game/);
  await cell(page, "a1").click();
  await sees(page, "#comment", /The engine answers/);
  await page.reload();
  await seesPieces(page, 2);

  await page.click("#home-link");
  await nameOf(page);
  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(["(;GM[4]SZ[15]PB[", new Uint8Array([0xd5, 0xc5, 0xc8, 0xfd]), "];B[hh])"], "game.sgf"));
    return data;
  });
  await page.dispatchEvent("h1", "drop", { dataTransfer });
  await field(page, "encoding").selectOption("GB18030");
  await sees(page, ".sides", /^张三/);
});
