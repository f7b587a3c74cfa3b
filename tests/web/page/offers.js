import assert from "node:assert/strict";
import { test } from "node:test";
import { blankTab, server } from "./browser.js";
import { proxy, script } from "./programs.js";
import { againstScript, move, press, resign, sees, seesNo, seesPieces } from "./steps.js";

test("takebacks and draws are asked, withdrawn, declined and accepted", async (t) => {
  const page = await blankTab(t);
  const robin = await againstScript(t, page);
  await move(page, "a1");
  await press(page, "Take back");
  assert.equal((await robin.next("offer")).what, "takeback");
  await robin.ask("accept", { what: "takeback" });
  await seesPieces(page, 0);
  await seesNo(page, "#offered");

  await press(page, "Offer draw");
  await robin.next("offer");
  await robin.ask("decline", { what: "draw" });
  await sees(page, "#toast", "Robin declined.");

  await robin.ask("offer", { what: "draw" });
  await sees(page, "#offer-draw p", "Robin offers a draw.");
  await move(page, "b2");
  await seesNo(page, "#offer-draw");

  await robin.ask("move", { at: "a1" });
  await robin.ask("offer", { what: "takeback" });
  await sees(page, "#offer-takeback p", "Robin asks to take back a move.");
  await press(page, "Decline");
  assert.equal((await robin.next("offer")).state, "withdrawn");
  assert.equal((await robin.next("offer")).state, "declined");

  await robin.ask("offer", { what: "draw" });
  await press(page, "Accept", "#offer-draw");
  await sees(page, "#status", "Draw");
  await sees(page, "#detail", "Both players agreed.");
});

test("an absent opponent is counted down until they return; resigning asks first", async (t) => {
  const page = await blankTab(t);
  const robin = await againstScript(t, page);
  robin.socket.close();
  await sees(page, "#detail", /^Robin is away: 1:\d\d to return$/);
  await page.reload();
  await sees(page, "#detail", /^Robin is away: 1:\d\d to return$/);
  await script(t, server, { token: robin.welcome.token });
  await sees(page, "#player-o .role", "Noughts");

  await press(page, "Resign", "#playing");
  await press(page, "Keep playing");
  await move(page, "a1");
  await resign(page);
});

test("after a lost connection one's own offer is said to be withdrawn, or is shown if it stood", async (t) => {
  const network = await proxy(t, server);
  const page = await blankTab(t);
  const robin = await againstScript(t, page, {}, { base: network.url });
  await press(page, "Offer draw");
  await robin.next("offer");
  network.cut();
  await sees(page, "#toast", /^Your offer was withdrawn when the connection dropped/);
  await seesNo(page, "#offered");

  // Another connection keeps the player present, and so the offer open.
  const token = await page.evaluate(() => JSON.parse(localStorage.getItem("inarow:/:token")));
  await script(t, server, { token, shared: true });
  await move(page, "a1");
  await press(page, "Offer draw");
  await sees(page, "#offered", "Waiting for an answer…");
  await page.reload();
  await sees(page, "#offered", "Waiting for an answer…");
  await robin.ask("accept", { what: "draw" });
  await sees(page, "#status", "Draw");
});
