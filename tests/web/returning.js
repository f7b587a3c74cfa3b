import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { test } from "node:test";
import {
  againstScript,
  alternate,
  blankTab,
  cell,
  invite,
  move,
  nameOf,
  press,
  sees,
  seesPieces,
  server,
  visit,
} from "./browser.js";
import { proxy, script, Server } from "./programs.js";

async function ownServer(t) {
  const own = await new Server().start();
  t.after(() => own.remove());
  return own;
}

test("an invitation and then its game survive reloads, a restart and a crash of the server", async (t) => {
  const own = await ownServer(t);
  const x = await visit(t, own.url);
  const link = await invite(x);
  await x.reload();
  await sees(x, "#wait-title", "Send this link to a friend");
  assert.equal(await x.inputValue("#invite-link"), link);
  await own.stop();
  await own.start();

  const o = await visit(t, link);
  await alternate([x, o], ["a1", "a2"]);
  await x.reload();
  await seesPieces(x, 2);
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

test("a move sent into a dead connection, as after a phone's sleep, is played once it is replaced", async (t) => {
  const { port, freeze } = await proxy(t, server);
  const page = await blankTab(t);
  await page.clock.install();
  const robin = await againstScript(t, page, {}, { base: `http://127.0.0.1:${port}/` });
  freeze();
  await cell(page, "b2").click();
  await page.clock.fastForward(10_000);
  assert.equal((await robin.next("moved")).at, "b2");
  await seesPieces(page, 1);

  freeze();
  robin.send("resign");
  await robin.next("game");
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await page.clock.fastForward(10_000);
  await sees(page, "#status", "You won");
});

test("a server that has lost its data starts the visitor afresh", async (t) => {
  const own = await ownServer(t);
  const page = await visit(t, own.url);
  await press(page, "Play a bot", "#gomoku");
  await sees(page, "#status", "Your turn");
  await own.stop();
  rmSync(own.data, { recursive: true });
  await own.start();
  await sees(page, "#toast", "There is no such game on this server.");
  await press(page, "Play a bot", "#gomoku");
  await move(page, "e5");
});

test("a hosted table seats a browser", async (t) => {
  const [host, robin] = [await script(t, server), await script(t, server)];
  host.send("host");
  const { seats } = await host.next("waiting");
  const page = await visit(t, `${server.url}#room=${seats.x}`);
  await sees(page, "#wait-title", "Waiting for the other player…");
  robin.send("join", { room: seats.o });
  await sees(page, "#status", "Your turn");
});

test("with storage refused, the page still plays", async (t) => {
  const page = await blankTab(t);
  await page.addInitScript(() => {
    for (const area of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, area, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  });
  await page.goto(server.url);
  await nameOf(page);
  await press(page, "Play a bot", "#tictactoe");
  await move(page, "b2");
});
