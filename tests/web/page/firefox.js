import assert from "node:assert/strict";
import { test } from "node:test";
import { firefox } from "playwright-core";
import { findProgram } from "./browser.js";
import { eventually, ownServer, PATIENCE_MS, proxy, script } from "./programs.js";
import { enterCredentials, field, goHome, invite, move, press, roomOf, sees } from "./steps.js";

test("in Firefox: register, invite, chat and play, come back after an outage with no failed socket, and review", async (t) => {
  // This channel drives an ordinary Firefox, over WebDriver BiDi.
  const executablePath = process.env.INAROW_FIREFOX ?? findProgram("firefox-esr", "firefox");
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath });
  t.after(() => browser.close());
  const own = await ownServer(t);
  const network = await proxy(t, own);
  const page = await browser.newPage({ locale: "en-GB" });
  page.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));

  await page.goto(`${network.url}#account`);
  await enterCredentials(page, "#register", "vixen");
  await sees(page, "#account-link", "@vixen");
  await goHome(page);
  await page.click("summary");
  await field(page, "variant").selectOption("tictactoe");
  let robin = await script(t, own, { name: "Robin" });
  await robin.ask("join", { room: roomOf(await invite(page, "#custom")) });
  await move(page, "a1");
  await robin.ask("move", { at: "a2" });
  await field(page, "text").fill("hello");
  await press(page, "Send");
  assert.equal((await robin.next("said")).text, "hello");

  await own.stop("SIGKILL");
  const { upgrades } = network.seen;
  await sees(page, "#offline", /Reconnecting/);
  await eventually(() => network.seen.failures >= 2);
  // Firefox delays each new socket after a failed one, up to a minute. So the page must not have tried any.
  assert.equal(network.seen.upgrades, upgrades);
  await own.start();
  robin = await script(t, own, { token: robin.welcome.token });
  await move(page, "b1");

  await robin.ask("move", { at: "b2" });
  await move(page, "c1");
  await sees(page, "#status", "You won");
  await page.click("#review");
  await sees(page, "#marked", /Losing move/);
  assert.deepEqual(faults, []);
});
