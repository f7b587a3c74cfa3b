import assert from "node:assert/strict";
import { test } from "node:test";
import { blankTab, server, visit } from "./browser.js";
import { ownServer, run, script } from "./programs.js";
import {
  againstScript,
  alternate,
  button,
  cell,
  field,
  inOrder,
  invite,
  move,
  press,
  rename,
  sees,
  seesNo,
  seesPieces,
} from "./steps.js";

test("two browsers play a whole game by invitation; markup in a name and in chat stays text", async (t) => {
  const [name, line] = ["<img src=x onerror=alert(1)>$&", "<b>hi</b><script>alert(1)</script>{0}"];
  const maker = await visit(t, server.url, { permissions: ["clipboard-read", "clipboard-write"] });
  await rename(maker, `  ${name}\u202e `);
  const link = await invite(maker);
  await press(maker, "Copy link");
  await sees(maker, "#toast", /^Link copied\./);
  assert.equal(await maker.evaluate(() => navigator.clipboard.readText()), link);

  const guest = await visit(t, link);
  await sees(guest, "h1", `${name} invites you to a game`);
  await sees(guest, "#wait .tag", "Tic-tac-toe · 3×3");
  await field(guest, "name").fill("Grace");
  await press(guest, "Accept and play");
  const [x, o] = await inOrder(maker, guest);
  await sees(maker, ".scoreboard", /Grace/);
  await sees(o, "#status", / to move$/);
  assert.deepEqual(
    [await x.title(), await o.title()],
    ["Your turn · inarow", `${x === maker ? name : "Grace"} to move · inarow`],
  );
  await field(x, "text").fill(line);
  await field(x, "text").press("Enter");
  await sees(o, "#chat-log bdi", line);
  for (const page of [x, o]) assert.equal(await page.locator("main img, main script, #chat-log b").count(), 0);

  await alternate([x, o], ["a1", "a2", "b2", "a3", "c3"]);
  await sees(x, "#status", "You won");
  await sees(o, "#status", "You lost");
  assert.equal(await o.getAttribute(".win", "points"), "0,0 1,1 2,2");

  await press(o, "Rematch");
  await press(x, "Accept");
  await sees(o, "#status", "Your turn");
  await seesPieces(x, 0);
});

test("a browser plays a console in the room that the console names", async (t) => {
  const flags = ["--variant", "tictactoe", "--room", "by-console", "--side", "x", "--lang", "en"];
  const terminal = run("inarow", ["--server", server.url, ...flags]);
  t.after(() => terminal.stop());
  const page = await visit(t, (await terminal.prints(/http:\S+#room=[\w-]+/))[0]);
  for (const at of ["a1", "b1", "a3"]) terminal.type(at);
  for (const at of ["c1", "c2", "c3"]) await move(page, at);
  await sees(page, "#status", "You won");
  await terminal.prints(/You lose/);
  assert.equal(await terminal.exited, 0);
});

test("renju marks its forbidden points and says why", async (t) => {
  const page = await blankTab(t);
  await againstScript(t, page, { variant: "renju", opening: ["f8", "a1", "g8", "a3", "h6", "a5", "h7", "o1"] });
  assert.equal(await cell(page, "h8").getAttribute("aria-label"), "h8, forbidden");
  assert.equal(await page.locator('.forbidden[x="7"][y="7"]').count(), 1);
  await cell(page, "h8").click();
  await sees(page, "#toast", /^Forbidden for Black: a double three\./);
  await move(page, "k11");
  await seesNo(page, ".forbidden");
});

test("a game can be aborted until both have moved", async (t) => {
  const page = await blankTab(t);
  await againstScript(t, page);
  await move(page, "a1");
  await press(page, "Abort");
  await sees(page, "#status", "Game aborted");

  const robin = await againstScript(t, page);
  await move(page, "a1");
  await robin.ask("move", { at: "b2" });
  await seesPieces(page, 2);
  assert.equal(await button(page, "Abort").count(), 0);
});

test("a long think with no clock is counted down, and so is a first turn that is off the clock", async (t) => {
  const host = await ownServer(t, "--turn-limit", "600");
  const page = await blankTab(t);
  await page.clock.install();
  const robin = await againstScript(t, page, {}, { host });
  await move(page, "a1");
  await robin.ask("move", { at: "b2" });
  await sees(page, "#detail", "Robin played b2.");
  await page.clock.fastForward(490_000);
  await sees(page, "#detail", /^Move in 1:[1-5]\d or lose on time$/);
  await sees(page, "#announcer", /or lose on time/);

  const { room } = await robin.ask("invite", { side: "o", clock: { initial_ms: 300_000 } });
  await page.goto(`${host.url}#room=${room}`);
  await press(page, "Accept and play");
  await sees(page, "#detail", /^Move in 0:\d\d or the game ends$/);
  await sees(page, "#clock-x", "5:00");
});

test("moves and turns are heard, unless sound is turned off", async (t) => {
  const page = await blankTab(t);
  await page.addInitScript(() => {
    window.tones = 0;
    OscillatorNode.prototype.start = () => window.tones++;
    OscillatorNode.prototype.stop = () => {};
  });
  const heard = () => page.evaluate(() => [window.tones, (window.tones = 0)][0]);
  const robin = await againstScript(t, page);
  await move(page, "a1");
  const forAMove = await heard();
  await robin.ask("move", { at: "b2" });
  await seesPieces(page, 2);
  assert.ok(forAMove > 0 && (await heard()) > forAMove);

  await page.getByLabel("Sound").uncheck();
  await page.reload();
  await move(page, "a2");
  await robin.ask("move", { at: "a3" });
  await seesPieces(page, 4);
  assert.equal(await heard(), 0);
});

test("a hosted table seats a browser", async (t) => {
  const [host, robin] = [await script(t, server), await script(t, server)];
  const { seats } = await host.ask("host");
  const page = await visit(t, `${server.url}#room=${seats.x}`);
  await sees(page, "h1", "Waiting for the other player…");
  await robin.ask("join", { room: seats.o });
  await sees(page, "#status", "Your turn");
});
