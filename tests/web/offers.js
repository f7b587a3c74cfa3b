import assert from "node:assert/strict";
import { test } from "node:test";
import { againstScript, blankTab, move, press, resign, sees, seesPieces, server } from "./browser.js";
import { script } from "./programs.js";

test("takebacks and draws are asked, withdrawn, declined and accepted", async (t) => {
  const page = await blankTab(t);
  const robin = await againstScript(t, page);
  await move(page, "a1");
  await press(page, "Take back");
  assert.equal((await robin.next("offer")).what, "takeback");
  robin.send("accept", { what: "takeback" });
  await seesPieces(page, 0);
  await page.locator("#offered").waitFor({ state: "hidden" });

  await press(page, "Offer draw");
  await robin.next("offer");
  robin.send("decline", { what: "draw" });
  await sees(page, "#toast", "Robin declined.");

  robin.send("offer", { what: "draw" });
  await sees(page, "#offer-draw-text", "Robin offers a draw.");
  await move(page, "b2");
  await page.locator("#offer-draw").waitFor({ state: "hidden" });

  robin.send("move", { at: "a1" });
  await robin.next("moved");
  robin.send("offer", { what: "takeback" });
  await sees(page, "#offer-takeback-text", "Robin asks to take back a move.");
  await press(page, "Decline");
  await robin.next("moved");
  assert.equal((await robin.next("offer")).state, "declined");

  robin.send("offer", { what: "draw" });
  await sees(page, "#offer-draw-text", "Robin offers a draw.");
  await press(page, "Accept");
  await sees(page, "#status", "Draw");
  await sees(page, "#detail", "Both players agreed.");
});

test("an absent opponent is counted down until they return; resigning asks first", async (t) => {
  const page = await blankTab(t);
  const robin = await againstScript(t, page);
  robin.socket.close();
  await sees(page, "#role-o", /^Away, 1:\d\d left$/);
  await page.reload();
  await sees(page, "#role-o", /^Away, 1:\d\d left$/);
  await script(t, server, { token: robin.welcome.token });
  await sees(page, "#role-o", "Noughts");

  await press(page, "Resign", "#playing");
  await press(page, "Keep playing");
  await move(page, "a1");
  await resign(page);
});
