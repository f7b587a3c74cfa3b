import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { test } from "node:test";
import { blankTab, server, visit } from "./browser.js";
import { ownServer, proxy } from "./programs.js";
import {
  againstScript,
  alternate,
  cell,
  goHome,
  inOrder,
  invite,
  move,
  nameOf,
  press,
  sees,
  seesPieces,
  stopTime,
} from "./steps.js";

test("an invitation and then its game survive reloads, a restart and a crash of the server", async (t) => {
  const own = await ownServer(t);
  const maker = await visit(t, own.url);
  const link = await invite(maker);
  await own.stop();
  await own.start();

  const guest = await visit(t, link);
  await press(guest, "Accept and play");
  const [x, o] = await inOrder(maker, guest);
  await alternate([x, o], ["a1", "a2"]);
  await x.reload();
  await move(x, "b1");
  await sees(o, "#status", "Your turn");

  await own.stop("SIGKILL");
  await sees(o, "#offline", /Reconnecting/);
  await cell(o, "b2").click();
  await own.start();
  await seesPieces(x, 4);
  await move(x, "c1");
  await sees(o, "#status", "You lost");
  assert.equal(await o.textContent("#offline"), "");
});

test("a silent network is noticed within 5 s, and a move that it swallowed is played when it is back", async (t) => {
  const network = await proxy(t, server);
  const page = await blankTab(t);
  await page.clock.install();
  const robin = await againstScript(t, page, {}, { base: network.url });
  await stopTime(page);
  network.silence();
  await cell(page, "b2").click();
  await page.clock.runFor(5000);
  await sees(page, "#offline", "Connection lost. Reconnecting…");
  network.restore();
  await page.clock.resume();
  assert.equal((await robin.next("moved")).at, "b2");
  await seesPieces(page, 1);
  assert.equal(await page.textContent("#offline"), "");
});

test("a server that has lost its data starts the visitor afresh", async (t) => {
  const own = await ownServer(t);
  const page = await visit(t, own.url);
  await press(page, "Play a bot", "#gomoku");
  await sees(page, "#status", "Your turn");
  await own.stop();
  rmSync(own.data, { recursive: true });
  await own.start();
  await sees(page, "[role=alert]", /^There is no such game on this server/);
  await goHome(page);
  await press(page, "Play a bot", "#gomoku");
  await move(page, "e5");
});

test("with storage refused, the page still plays", async (t) => {
  const page = await blankTab(t);
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  });
  await page.goto(server.url);
  await nameOf(page);
  await press(page, "Play a bot", "#tictactoe");
  await move(page, "b2");
});
