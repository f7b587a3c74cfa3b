import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { blankTab, server, visit } from "./browser.js";
import { script } from "./programs.js";
import { button, field, goHome, nameOf, press, resign, sees, seesNo, stopTime } from "./steps.js";

test("an evening: organize, enter, be taken to the game and back, correct its result, and download", async (t) => {
  const name = "<b>Club</b> night";
  const organizer = await visit(t, `${server.url}#organize`);
  await field(organizer, "rounds").fill("0");
  await field(organizer, "name").fill(name);
  await press(organizer, "Create the tournament");
  await sees(organizer, "#organize .problem", /Rounds: type a whole number from 1 to 30/);
  await field(organizer, "rounds").fill("3");
  await organizer.getByLabel("List it publicly").check();
  await button(organizer, "Create the tournament").dblclick();
  await sees(organizer, "h1", name);
  const link = await organizer.inputValue("#tournament-link");

  const page = await blankTab(t);
  await page.clock.install();
  await page.goto(`${server.url}#tournaments`);
  await page.locator("#public-tournaments a", { hasText: name }).click();
  assert.equal(page.url(), link);
  await nameOf(page);
  await field(page, "name").fill("Ada");
  await press(page, "Enter");
  await sees(page, "#entry", /You have entered/);
  await seesNo(page, "#controls");
  await goHome(page);
  await sees(page, "#own-tournaments", /Club.*Open for entries/);

  const [robin, late] = [await script(t, server, { name: "Robin" }), await script(t, server, { name: "Late" })];
  for (const each of [robin, late]) await each.ask("enter", { tournament: link.split("#tournament=")[1] });
  await press(organizer, "Remove Late");
  await press(organizer, "Remove", "dialog");
  await seesNo(organizer, '[aria-label="Remove Late"]');
  await press(organizer, "Start the tournament");
  await sees(page, "#playing", "Offer drawResign");
  await sees(organizer, ".boards", /Ada.*Robin|Robin.*Ada/);

  await stopTime(page);
  await resign(page);
  await sees(page, "#to-tournament", /^Back to the tournament/);
  assert.equal(await button(page, "Rematch").count(), 0);
  await page.click("#to-tournament a");
  await page.clock.resume();
  await sees(page, ".standings tbody tr", /^1Robin1/);
  await organizer.getByRole("button", { name: /^Correct the result/ }).click();
  await organizer.getByRole("button", { name: /^Ada won/ }).click();
  await sees(page, ".standings tbody tr", /^1Ada1/);
  await sees(page, "#progress", "Finished");

  for (const [link, content] of [
    ["#csv", /Ada[^]*Robin/],
    ["#sgf", /^\(;[^]*\[Robin\]/],
  ]) {
    const [download] = await Promise.all([page.waitForEvent("download"), page.click(link)]);
    assert.match(readFileSync(await download.path(), "utf8"), content);
  }
});
