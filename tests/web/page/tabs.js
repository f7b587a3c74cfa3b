import assert from "node:assert/strict";
import { test } from "node:test";
import { blankTab, holding, newBrowser, newTab, server, visit } from "./browser.js";
import { script } from "./programs.js";
import { againstScript, field, goHome, move, nameOf, press, sees, seesPieces } from "./steps.js";

test("all tabs are one player: each can move, and each sees the chat", async (t) => {
  const context = await newBrowser(t);
  const first = await context.newPage();
  const robin = await againstScript(t, first);
  const second = await newTab(context, first.url());
  await move(second, "a1");
  await robin.ask("move", { at: "b2" });
  await move(first, "a2");
  await seesPieces(second, 3);
  await field(first, "text").fill("two of me");
  await press(first, "Send");
  await sees(second, "#chat-log .ours bdi", "two of me");
});

test("the tokens of the first release lose no game: the latest plays on, and the others finish theirs", async (t) => {
  const saved = { finished: [{ game: "0000000000", ended: 1 }] };
  const games = {};
  for (const [used, name] of ["Finished", "Unfinished", "Latest"].entries()) {
    const { ask, socket, welcome } = await script(t, server, { name });
    games[name] = (await ask("play", { opponent: "bot", opening: ["a1", "a2", "b1", "b2"] })).game;
    if (name !== "Unfinished") await ask("move", { at: "c1" });
    socket.close();
    const { id } = welcome.player;
    saved[`player.${id}`] = { id, token: welcome.token, games: [], holder: 1.5, used };
  }
  const page = await visit(t, `${server.url}#game=${games.Unfinished}`, holding(saved));
  await move(page, "c1");
  await sees(page, "#status", "You won");
  await goHome(page);
  const all = /^Unfinished vs.*You wonLatest vs.*You wonFinished vs.*You won$/;
  await sees(page, "#finished ul", all);
  await page.reload();
  await sees(page, "#finished ul", all);
  assert.equal(await nameOf(page), "Latest");
});

test("a tab whose token a program takes gives way until it is asked back; no address holds the token", async (t) => {
  const page = await blankTab(t);
  const addresses = [];
  page.on("request", (request) => addresses.push(request.url()));
  page.on("websocket", (socket) => addresses.push(socket.url()));
  await againstScript(t, page);
  const token = await page.evaluate(() => JSON.parse(localStorage.getItem("inarow:/:token")));
  const program = await script(t, server, { token });
  await sees(page, "#offline", /this one is disconnected/);
  await program.ask("move", { at: "b2" });
  await press(page, "Use this tab");
  await sees(page, "#status", "Robin to move");
  assert.deepEqual(
    [...addresses, page.url()].filter((address) => address.includes(token)),
    [],
  );
});
