// One Chromium and one server for the whole run.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { PATIENCE_MS, Server } from "./programs.js";

// The headless shell draws no window around each page, which halves the cost of a test.
const CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

export function findProgram(...names) {
  const places = names.flatMap((name) => process.env.PATH.split(path.delimiter).map((dir) => path.join(dir, name)));
  return places.find(existsSync) ?? assert.fail(`no ${names[0]} on PATH`);
}

export const server = await new Server("--bot-after", "1", "--rate-limit", "1000").start();
const browser = await chromium
  .launch({
    executablePath: process.env.INAROW_CHROMIUM ?? findProgram(...CHROMIUMS),
    // lan.test is this machine, but to the browser no secure context.
    args: ["--disable-gpu", "--no-proxy-server", "--host-resolver-rules=MAP *.test 127.0.0.1"],
  })
  .catch(async (error) => {
    await server.remove();
    throw error;
  });
after(() => Promise.all([browser.close(), server.remove()]));

export const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };
export const LANDSCAPE = { width: 568, height: 320 };

/** A browser of its own. The test fails on a script error, a breach of the policy, or a request to another host. */
export async function newBrowser(t, options = {}) {
  const defaults = { locale: "en-GB", viewport: { width: 900, height: 600 }, reducedMotion: "reduce" };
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
export const blankTab = async (t, options) => (await newBrowser(t, options)).newPage();

/** Options for a browser whose storage already holds these values. */
export function holding(values, host = server) {
  const localStorage = Object.entries(values).map(([key, value]) => ({
    name: `inarow:/:${key}`,
    value: JSON.stringify(value),
  }));
  return { storageState: { cookies: [], origins: [{ origin: new URL(host.url).origin, localStorage }] } };
}
