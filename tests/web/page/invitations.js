import assert from "node:assert/strict";
import { test } from "node:test";
import { newBrowser, newTab, PHONE, server, visit } from "./browser.js";
import { script } from "./programs.js";
import { assertInView, field, goHome, invite, press, roomOf, sees, seesNo } from "./steps.js";

test("one's own link, opened after the tab was closed, is the invitation, then the game, then its result", async (t) => {
  const context = await newBrowser(t);
  let page = await newTab(context);
  const link = await invite(page);
  const reopen = async () => {
    await page.goto("about:blank");
    await page.goto(link);
  };
  await page.close();
  page = await newTab(context, link);
  assert.equal(await page.inputValue("#invite-link"), link);
  await goHome(page);
  await sees(page, "#invitations", /For anyone with the link/);
  await page.goto("about:blank");

  const robin = await script(t, server, { name: "Robin" });
  await robin.ask("join", { room: roomOf(link) });
  await reopen();
  await sees(page, "#status", /^(Your turn|Robin to move)$/);
  await page.goto("about:blank");
  await robin.ask("resign");
  await reopen();
  await sees(page, "#status", "You won");
  await sees(page, "#detail", "Robin resigned.");
});

test("a guest waits for a maker who is away, and is told when the invitation is withdrawn", async (t) => {
  const robin = await script(t, server, { name: "Robin" });
  const [first, second] = [await robin.ask("invite", { side: "x" }), await robin.ask("invite")];
  const page = await visit(t, `${server.url}#room=${second.room}`);
  await sees(page, "h1", "Robin invites you to a game");
  await robin.ask("withdraw", { room: second.room });
  await press(page, "Accept and play");
  await sees(page, "h1", "This invitation was withdrawn");

  robin.socket.close();
  await page.goto(`${server.url}#room=${first.room}`);
  await sees(page, "#wait", /You move second/);
  await field(page, "name").fill("Grace");
  await press(page, "Accept and play");
  await sees(page, "h1", "Robin is away");
  await page.reload();
  await sees(page, "h1", "Robin is away");
  await script(t, server, { token: robin.welcome.token });
  await sees(page, "#status", "Robin to move");
});

test("a mistyped room code is refused at once, in a field near the top; a code works as people type it", async (t) => {
  const robin = await script(t, server, { name: "Robin" });
  await robin.ask("play", { room: "club-1" });
  const page = await visit(t, server.url, PHONE);
  await field(page, "room").waitFor();
  await assertInView(page, "#join");
  await field(page, "room").fill("club-2");
  await press(page, "Join");
  await sees(page, "#join [role=alert]", "No room has that code. Check it, or ask for a new link.");

  await page.goto(`${server.url}#room=club-3`);
  await sees(page, "h1", "You cannot enter this room");
  await field(page, "room").fill(" Ｃlub-1 ");
  await press(page, "Join");
  await sees(page, "#status", "Robin to move");
});

test("a link from 127.0.0.1 comes with a warning; one from the network has none, and can be withdrawn", async (t) => {
  const page = await visit(t);
  await invite(page);
  await sees(page, "#local-link", /works only on this computer.*--host 0\.0\.0\.0/);
  await press(page, "Copy link");
  await sees(page, "#toast", /works only on this computer/);

  await page.goto(`http://lan.test:${server.port}/`);
  assert.equal(await page.evaluate(() => isSecureContext), false);
  const link = await invite(page);
  assert.ok(link.startsWith("http://lan.test:"), link);
  await seesNo(page, "#local-link");
  await press(page, "Copy link");
  await sees(page, "#toast", "Link copied.");
  await press(page, "Withdraw");
  await sees(page, "h1", "Get them in a row.");
  const robin = await script(t, server);
  assert.equal((await robin.attempt("join", { room: roomOf(link) })).code, "no_such_room");
});
