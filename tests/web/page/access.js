import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { blankTab, holding, PHONE, server, visit } from "./browser.js";
import { member } from "./programs.js";
import { againstScript, field, goHome, nameOf, press, sees } from "./steps.js";

test("the keyboard alone plays, and moves are announced", async (t) => {
  const page = await visit(t);
  await nameOf(page);
  const onBotButton = () => page.evaluate(() => document.activeElement.matches('#tictactoe [value="bot"]'));
  for (let tabs = 0; tabs < 20 && !(await onBotButton()); tabs++) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.locator("[data-cell]:focus").waitFor();
  for (const key of ["ArrowUp", "ArrowUp", "End", "ArrowDown", "Space"]) await page.keyboard.press(key);
  await sees(page, "#announcer", /played c2\..*Bot \(Medium\) played [a-c][1-3]\. Your turn/);
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "c2, Crosses");
});

async function audit(page, screen, ready) {
  await page.locator(ready).first().waitFor();
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const findings = violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${screen}: ${id} at ${target}`));
  assert.deepEqual(findings, []);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, `${screen} is wider than the window`);
}

for (const [handle, options] of [
  ["light_english_desk", {}],
  ["dark_chinese_phone", { ...PHONE, colorScheme: "dark", locale: "zh-CN" }],
]) {
  test(`axe-core finds nothing on any screen: ${handle.replaceAll("_", ", ")}`, async (t) => {
    const other = await member(t, server, handle);
    const page = await visit(t, undefined, options);
    const open = (hash) => page.goto(`${server.url}#${hash}`);
    await page.evaluate(axe.source);
    await page.click('#gomoku [value="friend"]');
    await audit(page, "invitation sent", "#invite-link");
    await open(`room=${(await other.ask("invite")).room}`);
    await audit(page, "invitation received", '[value="accept"]');

    const robin = await againstScript(t, page, { opening: ["a1", "b1"], clock: { initial_ms: 600_000 } });
    await robin.ask("say", { text: "W".repeat(280) });
    await robin.ask("offer", { what: "draw" });
    await audit(page, "game", "#offer-draw");
    await page.click("#playing > button:nth-of-type(3)");
    await audit(page, "resigning", "dialog");
    await page.click("dialog .primary");
    await audit(page, "replay", "#replay");

    await againstScript(t, page, { variant: "renju", opening_rule: "taraguchi10" });
    await audit(page, "opening", "#opening");

    const played = "tictactoe-3x3-3-b2b1b3a1c1a3a2c2c3";
    await open(`review=${played}`);
    await audit(page, "review", "#find-the-win");
    await page.click("#find-the-win");
    await audit(page, "puzzle", "#trial");
    await open("record");
    await audit(page, "record", "#record");

    await open("organize");
    await field(page, "name").fill("W".repeat(80));
    await field(page, "system").selectOption("round_robin");
    await page.locator("fieldset input").first().check();
    await audit(page, "organizing", "#organize");
    await page.click('[value="organize"]');
    await other.ask("enter", { tournament: (await page.inputValue("#tournament-link")).split("=")[1] });
    await audit(page, "entries", "#results tr:nth-child(2)");
    await page.click("#controls .primary");
    await audit(page, "tournament", ".boards a");
    await page.click("#results .heading button");
    await audit(page, "crosstable", ".crosstable a.points");
    await page.click('[href^="#projector"]');
    await audit(page, "projector", "#projector .boards a");
    await open("tournaments");
    await audit(page, "tournaments", "#own-tournaments a");

    await goHome(page);
    await page.click("summary");
    await audit(page, "home", "#finished a");
    await open("account");
    await audit(page, "account", ".token");
    await open(`player=${handle}`);
    await audit(page, "profile", "#profile");
    await open("leaderboard=caro");
    await audit(page, "leaderboard", "#leaderboard");
  });
}

test("the chosen theme and language are in place before the page's main script has come", async (t) => {
  const page = await visit(t);
  await press(page, "Switch between light and dark");
  await press(page, "中文");
  await page.route(/main-.*\.js/, (route) => route.abort());
  await page.reload();
  const root = await page.locator("html").evaluate((node) => [node.lang, getComputedStyle(node).backgroundColor]);
  assert.deepEqual(root, ["zh-Hans", "rgb(23, 22, 21)"]);
});

test("in Chinese, a guest's made-up name is Chinese too", async (t) => {
  const page = await blankTab(t, holding({ language: "zh" }));
  await againstScript(t, page, {}, { name: "Guest 7m2q" });
  await sees(page, "#player-o .name", "访客 7m2q");
  await goHome(page);
  assert.match(await nameOf(page), /^访客 \w{4}$/);
  assert.doesNotMatch(await page.textContent("#ongoing"), /Guest/);
});
