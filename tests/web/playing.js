import assert from "node:assert/strict";
import { test } from "node:test";
import {
  againstScript,
  alternate,
  blankTab,
  cell,
  invite,
  move,
  press,
  rename,
  sees,
  seesPieces,
  server,
  visit,
} from "./browser.js";
import { eventually, run, script } from "./programs.js";

test("two browsers play a whole game by invite link; markup in a name and in chat stays text", async (t) => {
  const [name, line] = ["<img src=x onerror=alert(1)>$&", "<b>hi</b><script>alert(1)</script>{0}"];
  const x = await visit(t, server.url, { permissions: ["clipboard-read", "clipboard-write"] });
  await rename(x, `  ${name}\u202e `);
  const link = await invite(x);
  await press(x, "Copy link");
  await sees(x, "#toast", "Link copied.");
  assert.equal(await x.evaluate(() => navigator.clipboard.readText()), link);

  const o = await visit(t, link);
  await sees(o, "#name-x", name);
  await sees(x, "#status", "Your turn");
  assert.deepEqual([await x.title(), await o.title()], ["Your turn · inarow", `${name} to move · inarow`]);
  await x.fill("#message", line);
  await x.press("#message", "Enter");
  await sees(o, "#chat-log bdi", line);
  assert.equal(await o.locator("main img, main script, #chat-log b").count(), 0);

  await alternate([x, o], ["a1", "a2", "b2", "a3", "c3"]);
  await sees(x, "#status", "You won");
  await sees(o, "#status", "You lost");
  assert.equal(await o.getAttribute(".win", "points"), "0,0 1,1 2,2");
  assert.match(x.url(), /\/#game=\w+$/);

  await press(o, "Rematch");
  await press(x, "Accept");
  await sees(o, "#status", "Your turn");
  await seesPieces(x, 0);
});

test("a browser plays a console by the link that the console prints", async (t) => {
  const terminal = run("inarow", ["--server", server.url, "--variant", "tictactoe", "--vs", "friend", "--lang", "en"]);
  t.after(() => terminal.stop());
  const page = await visit(t, (await terminal.prints(/http:\S+#room=[\w-]+/))[0]);
  for (const at of ["a1", "b1", "a3"]) terminal.type(at);
  for (const at of ["c1", "c2", "c3"]) await move(page, at);
  await sees(page, "#status", "You won");
  await terminal.prints(/You lose/);
  assert.equal(await terminal.exited, 0);
});

test("one click starts a game against a bot of the chosen level", async (t) => {
  const page = await visit(t);
  await page.selectOption("#level", "max");
  await press(page, "Play a bot", "#tictactoe");
  await sees(page, "#name-o", "Bot (Max)");
  for (;;) {
    await sees(page, "#status", /^(Your turn|You lost|You won|Draw)$/);
    if ((await page.textContent("#status")) !== "Your turn") break;
    await move(page, await page.locator('[aria-label$="empty"]').first().getAttribute("data-cell"));
  }
  await press(page, "Rematch");
  await sees(page, "#name-x", "Bot (Max)");
});

test("anyone: a bot steps in when nobody comes", async (t) => {
  const page = await visit(t);
  await press(page, "Play anyone", "#gomoku");
  await sees(page, "#name-o", "Bot (Medium)");
  await sees(page, "#settings", "Gomoku · 10×10 · 5 in a row");
});

test("other settings reach the server, clocks run, and Cancel closes the room", async (t) => {
  const page = await visit(t);
  await page.click("summary");
  await page.selectOption("#variant", "gomoku");
  for (const [id, value] of Object.entries({ rows: "7", cols: "9", k: "4", minutes: "5", increment: "2" })) {
    await page.fill(`#${id}`, value);
  }
  await page.selectOption("#side", "o");
  const robin = await script(t, server);
  const roomOf = (link) => link.split("=")[1];
  const cancelled = roomOf(await invite(page, "#custom"));
  await press(page, "Cancel");
  const room = roomOf(await invite(page, "#custom"));
  robin.send("join", { room: cancelled });
  assert.equal((await robin.next("error")).code, "no_such_room");

  robin.send("join", { room });
  const { rows, cols, k, you, clock } = await robin.next("game");
  assert.deepEqual([rows, cols, k, you, clock.initial_ms, clock.increment_ms], [7, 9, 4, "x", 300_000, 2000]);
  await sees(page, "#clock-x", /^4:[0-5]\d$/);
  await sees(page, "#clock-o", "5:00");
  assert.equal(await page.getByRole("gridcell").count(), 63);
});

test("a room code works as people type it, and an empty room is tried until its maker comes", async (t) => {
  const page = await visit(t);
  await page.clock.install();
  await page.fill("#code", " Ｌate-1 ");
  await press(page, "Join");
  await sees(page, "#wait-title", "Nobody is in this room");
  const robin = await script(t, server, { name: "Robin" });
  robin.send("play", { room: "late-1" });
  await robin.next("waiting");
  await page.clock.fastForward(3000);
  await sees(page, "#status", "Robin to move");
});

test("renju marks its forbidden points and says why", async (t) => {
  const page = await blankTab(t);
  await againstScript(t, page, { variant: "renju", opening: ["f8", "a1", "g8", "a3", "h6", "a5", "h7", "o1"] });
  assert.equal(await cell(page, "h8").getAttribute("aria-label"), "h8, forbidden");
  assert.equal(await page.locator('.forbidden[x="7"][y="7"]').count(), 1);
  await cell(page, "h8").click();
  await sees(page, "#toast", "Forbidden for Black: a double three.");
  await move(page, "k11");
  await eventually(async () => (await page.locator(".forbidden").count()) === 0);
});
