import assert from "node:assert/strict";
import { test } from "node:test";
import { againstScript, alternate, invite, move, nameOf, newBrowser, newTab, press, sees, server } from "./browser.js";
import { eventually, script } from "./programs.js";

function countSockets(context) {
  const count = { opened: 0 };
  context.on("page", (page) => page.on("websocket", () => count.opened++));
  return count;
}

test("on plain http two tabs play each other, a duplicate only watches, and the game is listed later", async (t) => {
  const url = `http://lan.test:${server.port}/`;
  const context = await newBrowser(t);
  const sockets = countSockets(context);
  const x = await newTab(context, url);
  assert.equal(await x.evaluate(() => isSecureContext), false);
  const link = await invite(x);
  await press(x, "Copy link");
  await sees(x, "#toast", "Link copied.");
  const o = await newTab(context, link);
  await alternate([x, o], ["a1", "a2"]);

  // Like "Duplicate tab", window.open copies the tab's session storage.
  const [duplicate] = await Promise.all([context.waitForEvent("page"), x.evaluate(() => void open(location.href))]);
  await sees(duplicate, "#settings", /^Watching/);
  await o.reload();
  await alternate([x, o], ["b1", "b2", "c1"]);
  await sees(duplicate, "#status", / won$/);
  assert.ok(sockets.opened <= 4, `${sockets.opened} connections for three tabs and a reload`);

  await Promise.all([x.close(), o.close()]);
  await duplicate.click("header a");
  await sees(duplicate, "#finished-list", /Tic-tac-toe/);
});

test("a new tab returns to the game of a closed one, even by the invitation's link", async (t) => {
  const context = await newBrowser(t);
  let page = await context.newPage();
  const { room } = await againstScript(t, page);
  for (const hash of ["", `#room=${room}`]) {
    await page.goto("about:blank");
    await page.close();
    page = await newTab(context, server.url + hash);
    await sees(page, "#status", "Your turn");
  }
  await move(page, "a1");
});

test("the player of a tab that died without a word is taken up by the next", async (t) => {
  const before = await newBrowser(t);
  await againstScript(t, await before.newPage());
  const storageState = await before.storageState();
  await before.close();
  await move(await newTab(await newBrowser(t, { storageState })), "a1");
});

test("a tab whose token is used elsewhere gives way for good", async (t) => {
  const page = await (await newBrowser(t)).newPage();
  let token;
  page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => (token ??= JSON.parse(payload).token)));
  const addresses = [];
  page.on("request", (request) => addresses.push(request.url()));
  page.on("websocket", (socket) => addresses.push(socket.url()));
  await againstScript(t, page);
  const usurper = await script(t, server, { token: await eventually(() => token) });
  await sees(page, "#settings", /^Watching/);
  await sees(page, "#toast", /no longer seated/);
  usurper.send("move", { at: "b2" });
  await sees(page, "#status", "Robin to move");
  await page.click("header a");
  await nameOf(page);
  assert.equal(usurper.socket.readyState, usurper.socket.OPEN);
  assert.deepEqual(
    [...addresses, page.url()].filter((address) => address.includes(token)),
    [],
  );
});
