// One Chromium and one server for the whole run, and what a person does with the page.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { eventually, PATIENCE_MS, script, Server } from "./programs.js";

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const places = process.env.PATH.split(path.delimiter).flatMap((dir) => names.map((name) => path.join(dir, name)));
  return process.env.INAROW_CHROMIUM ?? places.find(existsSync) ?? assert.fail("no chromium on PATH");
}

export const server = await new Server("--bot-after", "1").start();
const browser = await chromium
  .launch({
    executablePath: findChromium(),
    // lan.test is this machine, but to the browser no secure context.
    args: ["--disable-gpu", "--no-proxy-server", "--host-resolver-rules=MAP *.test 127.0.0.1"],
  })
  .catch(async (error) => {
    await server.remove();
    throw error;
  });
after(() => Promise.all([browser.close(), server.remove()]));

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** A browser of its own. The test fails on a script error, a breach of the policy, or a request to another host. */
export async function newBrowser(t, options = {}) {
  const defaults = { locale: "en-GB", viewport: { width: 1000, height: 640 }, reducedMotion: "reduce" };
  const context = await browser.newContext({ ...defaults, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  context.on("weberror", (event) => faults.push(event.error().stack));
  context.on("console", (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()));
  context.on("request", (request) => {
    if (!/^(127\.0\.0\.1|lan\.test)$/.test(new URL(request.url()).hostname)) faults.push(request.url());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

export async function newTab(context, url = server.url) {
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

export const visit = async (t, url, options) => newTab(await newBrowser(t, options), url);
export const cell = (page, at) => page.locator(`[data-cell="${at}"]`);
export const press = (page, name, within = "body") =>
  page.locator(within).getByRole("button", { name, exact: true }).click();

/** Waits until the element is visible and its text is, or matches, `expected`. */
export async function sees(page, selector, expected) {
  let text;
  const matches = async () => {
    text = await page.evaluate((selector) => {
      const node = document.querySelector(selector);
      return node?.checkVisibility() ? node.textContent : null;
    }, selector);
    return text !== null && (expected instanceof RegExp ? expected.test(text) : text === expected);
  };
  await eventually(matches, () => `${expected} in ${selector}, which has ${JSON.stringify(text)}`);
}

export const seesPieces = (page, count) =>
  eventually(async () => (await page.locator("#position .placed").count()) === count);
export const nameOf = (page) => eventually(() => page.inputValue("#name"));

export async function rename(page, name) {
  await nameOf(page);
  await page.fill("#name", name);
  await page.press("#name", "Enter");
}

export async function move(page, at) {
  await sees(page, "#status", "Your turn");
  await cell(page, at).click();
  await page.locator(`[data-cell="${at}"]:not([aria-label$="empty"])`).waitFor();
}

export async function alternate(pages, cells) {
  for (const [i, at] of cells.entries()) await move(pages[i % 2], at);
}

export async function invite(page, form = "#tictactoe") {
  await press(page, "Invite a friend", form);
  await page.locator("#invite-link").waitFor();
  return page.inputValue("#invite-link");
}

export async function resign(page) {
  await press(page, "Resign", "#playing");
  await press(page, "Resign", "dialog");
  await sees(page, "#status", "You lost");
}

/** A script named Robin makes a room, and the page joins it by its link, as x unless the settings say otherwise. */
export async function againstScript(t, page, settings = {}, { host = server, base = host.url } = {}) {
  const robin = await script(t, host, { name: "Robin" });
  robin.send("play", { opponent: "friend", side: "o", ...settings });
  const { room } = await robin.next("waiting");
  await page.goto(`${base}#room=${room}`);
  const { game } = await robin.next("game");
  await page.waitForURL(new RegExp(`#game=${game}$`));
  await page.locator("#board").waitFor();
  return { ...robin, game, room };
}

export const blankTab = async (t, options) => (await newBrowser(t, options)).newPage();
