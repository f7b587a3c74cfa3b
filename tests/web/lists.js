import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { againstScript, blankTab, cell, move, press, sees, seesPieces, server, visit } from "./browser.js";
import { eventually, script } from "./programs.js";

test("a public game is listed and can be watched, but not played in", async (t) => {
  const [ada, bo] = [await script(t, server, { name: "<i>Ada</i>" }), await script(t, server, { name: "Bo" })];
  ada.send("play", { opponent: "human", variant: "caro" });
  await ada.next("waiting");
  bo.send("play", { opponent: "human", variant: "caro" });
  await ada.next("game");
  const page = await visit(t);
  await page.getByRole("link", { name: "<i>Ada</i> vs Bo" }).click();
  await sees(page, "#settings", /^Watching · Caro/);
  await cell(page, "a1").click();
  ada.send("move", { at: "h8" });
  await sees(page, "#status", "Bo to move");
  await seesPieces(page, 1);
  assert.equal(await page.locator("#chat:visible, #playing:visible").count(), 0);
  bo.send("resign");
  await sees(page, "#status", "<i>Ada</i> won");
});

test("a finished game is listed, replayed step by step, linked and downloaded", async (t) => {
  const page = await blankTab(t);
  const { game } = await againstScript(t, page, { opening: ["a1", "a2", "b1", "b2"] });
  await move(page, "c1");
  await page.getByRole("link", { name: "New game" }).click();
  await page.reload();
  await page.getByRole("link", { name: /vs Robin.*You won/ }).click();
  assert.equal(page.url(), `${server.url}#game=${game}`);
  for (const [button, pieces] of [
    ["Previous move", 4],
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
  await sees(page, "#toast", "There is no such game on this server.");
});

test("history longer than the server's page is shown whole, last finished first", async (t) => {
  const player = await script(t, server);
  const games = [];
  for (let i = 0; i < 53; i++) {
    player.send("play", { opponent: "bot", opening: ["a1", "a2", "b1", "b2"] });
    player.send("move", { at: "c1" });
    games.unshift(`#game=${(await player.next("moved")).game}`);
  }
  const {
    token,
    player: { id },
  } = player.welcome;
  const saved = {
    name: `inarow:/:player.${id}`,
    value: JSON.stringify({ id, token, games: [], holder: null, used: 0 }),
  };
  const origins = [{ origin: new URL(server.url).origin, localStorage: [saved] }];
  const page = await visit(t, server.url, { storageState: { cookies: [], origins } });
  const listed = () => page.locator("#finished-list a").evaluateAll((links) => links.map((link) => link.hash));
  await press(page, "Show more");
  await press(page, "Show more");
  await eventually(async () => (await listed()).length === games.length);
  assert.deepEqual(await listed(), games);
});
