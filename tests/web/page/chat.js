import assert from "node:assert/strict";
import { test } from "node:test";
import { blankTab } from "./browser.js";
import { ownServer } from "./programs.js";
import { againstScript, field, press, sees, seesPieces } from "./steps.js";

async function say(page, text) {
  await field(page, "text").fill(text);
  await field(page, "text").press("Enter");
}

test("a rematch keeps the chat, the focus and a half-typed line; a line to an absent opponent is marked", async (t) => {
  const page = await blankTab(t);
  const robin = await againstScript(t, page, { side: "x" });
  await robin.ask("say", { text: "hello" });
  await robin.ask("resign");
  await press(page, "Rematch");
  await robin.next("offer");
  await field(page, "text").focus();
  await page.keyboard.type("good");
  await robin.ask("accept", { what: "rematch" });
  await sees(page, "#status", "Your turn");
  await page.keyboard.type(" luck\n");
  assert.equal((await robin.next("said")).text, "good luck");
  await seesPieces(page, 0);

  robin.socket.close();
  await sees(page, "#player-o .role", /Away/);
  await say(page, "still there?");
  await sees(page, "#chat-log", /^Robin: hello.*: good luck[^:]*: still there\?Not delivered: they were away$/);
});

test("a server without chat says so, and the line is not lost", async (t) => {
  const page = await blankTab(t);
  await againstScript(t, page, {}, { host: await ownServer(t, "--no-chat") });
  await say(page, "hello");
  await sees(page, "#chat [role=alert]", /^Chat is turned off/);
  assert.equal(await field(page, "text").inputValue(), "hello");
});
