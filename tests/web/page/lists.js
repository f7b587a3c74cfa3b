import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { blankTab, holding, server, visit } from "./browser.js";
import { eventually, script } from "./programs.js";
import { againstScript, cell, move, press, sees, seesPieces } from "./steps.js";

test("a public game is listed and can be watched, but not played in; its rematch is linked", async (t) => {
  const [ada, bo] = [await script(t, server, { name: "<i>Ada</i>" }), await script(t, server, { name: "Bo" })];
  for (const player of [ada, bo]) await player.ask("play", { opponent: "human", variant: "caro" });
  const page = await visit(t);
  await page.getByRole("link", { name: /<i>Ada<\/i>\s*vs\s*Bo/ }).click();
  await sees(page, "#settings", /^Watching · Caro/);
  await cell(page, "a1").click();
  await ada.ask("move", { at: "h8" });
  await sees(page, "#status", "Bo to move");
  await seesPieces(page, 1);
  assert.equal(await page.locator("#chat, #playing").count(), 0);
  await bo.ask("resign");
  await sees(page, "#status", "<i>Ada</i> won");

  await bo.ask("offer", { what: "rematch" });
  await ada.ask("accept", { what: "rematch" });
  await page.getByRole("link", { name: "Go to the rematch" }).click();
  await sees(page, "#status", "Bo to move");
  await seesPieces(page, 0);
});

test("a finished game is listed, replayed step by step, and downloaded", async (t) => {
  const page = await blankTab(t);
  const { game } = await againstScript(t, page, { opening: ["a1", "a2", "b1", "b2"] });
  await move(page, "c1");
  await page.getByRole("link", { name: "New game" }).click();
  await page.getByRole("link", { name: /Robin.*You won/ }).click();
  assert.equal(page.url(), `${server.url}#game=${game}`);
  for (const [button, pieces] of [
    ["Previous move", 4],
    ["Previous move", 3],
    ["To the start", 0],
    ["Next move", 1],
    ["To the end", 5],
  ]) {
    await press(page, button);
    await seesPieces(page, pieces);
    assert.equal(await page.locator(".win").count(), pieces === 5 ? 1 : 0);
  }
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download SGF").click()]);
  assert.match(download.suggestedFilename(), /\.sgf$/);
  assert.match(await readFile(await download.path(), "utf8"), /^\(;.*;B\[aa\]/s);

  await page.goto(`${server.url}#game=nonsense`);
  await sees(page, "[role=alert]", /^There is no such game on this server/);
});

test("finished games are the server's whole list, dated, latest first, and nothing that the browser kept", async (t) => {
  const player = await script(t, server);
  const expected = [];
  for (let i = 0; i < 53; i++) {
    const { game } = await player.ask("play", { opponent: "bot" });
    expected.unshift([`#game=${game}`, (await player.ask("resign")).finished_at]);
  }
  const deleted = { ...(await player.ask("history")).games[0], game: "0000000000", ended: Date.now() };
  player.socket.close();
  const page = await visit(t, server.url, holding({ token: player.welcome.token, finished: [deleted] }));
  const listed = () =>
    page
      .locator("#finished a")
      .evaluateAll((links) => links.map((link) => [link.hash, link.querySelector("time").dateTime]));
  await press(page, "Show more", "#finished");
  await press(page, "Show more", "#finished");
  await eventually(async () => (await listed()).length === expected.length);
  assert.deepEqual(await listed(), expected);
  await sees(page, "#finished time", /^\d+ \w+ 20\d\d, \d\d:\d\d$/);
});
