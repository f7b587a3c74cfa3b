import assert from "node:assert/strict";
import { test } from "node:test";
import { blankTab, server, visit } from "./browser.js";
import { eventually, script } from "./programs.js";
import { button, field, goHome, invite, move, nameOf, press, resign, roomOf, sees, seesNo, stopTime } from "./steps.js";

test("one click starts a game against a bot of the chosen level, and a bot steps in when nobody comes", async (t) => {
  const page = await visit(t);
  await field(page, "level").selectOption("max");
  await press(page, "Play a bot", "#tictactoe");
  await sees(page, "#player-o .name", "Bot (Max)");
  await move(page, "a1");
  await resign(page);
  await press(page, "Rematch");
  await sees(page, "#player-x .name", "Bot (Max)");

  await goHome(page);
  await press(page, "Play anyone", "#gomoku");
  await sees(page, "#settings", "Gomoku · 10×10");
  await sees(page, "#player-o .name", "Bot (Max)");
});

test("the second click of a double click does nothing, whatever is under it by then", async (t) => {
  const page = await blankTab(t);
  const sent = [];
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(JSON.parse(payload).type)));
  await page.goto(server.url);
  await nameOf(page);
  const { x, y, width, height } = await button(page, "Play a bot", "#tictactoe").boundingBox();
  const spot = [x + width / 2, y + height / 2];
  await page.mouse.click(...spot);
  await sees(page, "#status", "Your turn");
  assert.ok(
    await page.evaluate((spot) => document.elementFromPoint(...spot).dataset.cell, spot),
    "a cell is there now",
  );
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await resign(page);
  await button(page, "Rematch").dblclick();
  await sees(page, "#player-x .name", "Bot (Medium)");
  await goHome(page);
  await button(page, "Invite a friend", "#gomoku").dblclick();
  await sees(page, "h1", "Send this link to a friend");
  const acts = sent.filter((type) => ["play", "move", "offer", "abort", "invite", "withdraw"].includes(type));
  assert.deepEqual(acts, ["play", "offer", "invite"]);
});

test("typed sizes outlast a change of variant, errors are inline and translated, and the settings arrive", async (t) => {
  const page = await visit(t);
  await page.click("summary");
  for (const [name, value] of Object.entries({ rows: "27", cols: "９", k: "4", minutes: "5", increment: "2" })) {
    await field(page, name).fill(value);
  }
  await field(page, "variant").selectOption("gomoku");
  await field(page, "side").selectOption("o");
  await press(page, "Invite a friend", "#custom");
  await sees(page, "#custom [role=alert]", "Rows: type a whole number from 3 to 26.");
  assert.equal(await page.locator(":focus[aria-invalid=true]").inputValue(), "27");
  await press(page, "中文");
  await sees(page, "#custom [role=alert]", "行数：请输入 3 到 26 的整数。");
  await field(page, "rows").fill("7");
  await press(page, "English");

  const robin = await script(t, server);
  const { rows, cols, k, you, clock } = await robin.ask("join", { room: roomOf(await invite(page, "#custom")) });
  assert.deepEqual([rows, cols, k, you, clock.initial_ms, clock.increment_ms], [7, 9, 4, "x", 300_000, 2000]);
  await robin.ask("move", { at: "a1" });
  await move(page, "i7");
  await sees(page, "#clock-x", /^4:[0-5]\d$/);
  assert.equal(await page.getByRole("gridcell").count(), 63);
});

test("a wait that the server loses is shown as lost, and asked for again", async (t) => {
  const page = await blankTab(t);
  let interrupt;
  await page.routeWebSocket(/ws$/, (near) => {
    const far = near.connectToServer();
    interrupt = () => {
      far.send(JSON.stringify({ type: "cancel" }));
      near.send(JSON.stringify({ type: "error", code: "unavailable", message: "The database is away." }));
    };
  });
  await page.clock.install();
  await page.goto(server.url);
  await page.click("summary");
  await field(page, "variant").selectOption("standard");
  await page.getByLabel("wait for a person").check();
  await press(page, "Play anyone", "#custom");
  await sees(page, "h1", "Looking for an opponent…");
  await stopTime(page);
  interrupt();
  await sees(page, "#wait [role=alert]", /cannot save games just now.*Asking again/);
  await page.clock.resume();
  await page.clock.fastForward(2000);
  await seesNo(page, "#wait [role=alert]");
  const robin = await script(t, server, { name: "Robin" });
  await robin.ask("play", { variant: "standard", opponent: "human" });
  await sees(page, "#player-o .name", "Robin");
});

test("the lobby shows queues and open invitations as they come and go, and a click joins one", async (t) => {
  const page = await visit(t);
  const robin = await script(t, server, { name: "Robin" });
  const { room } = await robin.ask("invite", { variant: "renju", public: true });
  await sees(page, "#lobby a.entry", /^Robin is waitingRenju · 15×15/);
  await robin.ask("withdraw", { room });
  await seesNo(page, "#lobby a.entry");
  await robin.ask("play", { opponent: "human", variant: "caro", rows: 7, clock: { initial_ms: 60_000 } });
  await page.getByRole("button", { name: /1 in the queue.*Caro/ }).click();
  await sees(page, "#settings", "Caro · 15×7 · 1:00 + 0 s");
  await robin.ask("resign");

  await goHome(page);
  await page.click("summary");
  await page.getByLabel("Show my invitation in the lobby").check();
  const posted = roomOf(await invite(page, "#custom"));
  await eventually(async () => (await robin.ask("lobby")).invitations.some(({ room }) => room === posted));
});
