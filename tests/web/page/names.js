import assert from "node:assert/strict";
import { test } from "node:test";
import { blankTab, newBrowser, newTab, PHONE, server } from "./browser.js";
import { eventually, script } from "./programs.js";
import { againstScript, assertInView, goHome, nameOf, rename, sees } from "./steps.js";

test("a new name is seen at once in other tabs and by the opponent; an invisible one is refused", async (t) => {
  const context = await newBrowser(t);
  const playing = await context.newPage();
  const robin = await againstScript(t, playing);
  const home = await newTab(context);
  await rename(home, "\u200b\u2060\u3164");
  await sees(home, "[role=alert]", "Type a name of 1 to 32 visible characters.");
  await rename(home, "Ada");
  await sees(playing, "#player-x .name", "Ada");
  assert.equal((await robin.next("renamed")).player.name, "Ada");
  await robin.ask("rename", { name: "Robin Hood" });
  await sees(playing, "#player-o .name", "Robin Hood");
  await sees(home, "#ongoing", /Ada vs Robin Hood/);

  await goHome(playing);
  await rename(playing, "Ada L");
  await eventually(async () => (await nameOf(home)) === "Ada L");
});

test("a long name hides no result, and a guest cannot pass for an account", async (t) => {
  const [wide, sly] = [
    await script(t, server, { name: "W".repeat(32) }),
    await script(t, server, { name: "I am ＠ada" }),
  ];
  const { room } = await wide.ask("play", { opponent: "friend", clock: { initial_ms: 600_000 } });
  const { game } = await sly.ask("join", { room });
  await sly.ask("resign");
  const page = await blankTab(t, PHONE);
  await page.goto(`${server.url}#game=${game}`);
  await sees(page, "#status", /^W{32} won$/);
  await sees(page, "#player-o .name", "Guest “I am ＠ada”");
  await assertInView(page, "#status span span:last-child", "#detail span span:last-child", "#clock-x", "#clock-o");
});
