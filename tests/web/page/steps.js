// What a person does with the page, and sees on it.
import assert from "node:assert/strict";
import { server } from "./browser.js";
import { eventually, PASSWORD, PATIENCE_MS, script } from "./programs.js";

export const cell = (page, at) => page.locator(`[data-cell="${at}"]`);
export const field = (page, name, within = "body") => page.locator(`${within} [name="${name}"]`);
export const button = (page, name, within = "body") => page.locator(within).getByRole("button", { name, exact: true });
export const press = (page, name, within) => button(page, name, within).click();
export const goHome = (page) => page.click("#home-link");

/** Waits until the element is visible and its text is, or matches, `expected`. */
export async function sees(page, selector, expected) {
  let text;
  const matches = async () => {
    text = await page.evaluate((selector) => {
      const node = document.querySelector(selector);
      return node?.checkVisibility() ? node.textContent.replaceAll("\u00a0", " ") : null;
    }, selector);
    return text !== null && (expected instanceof RegExp ? expected.test(text) : text === expected);
  };
  await eventually(matches, () => `${expected} in ${selector}, which has ${JSON.stringify(text)}`);
}

export const seesNo = (page, selector) =>
  eventually(
    async () => !(await page.locator(selector).count()),
    () => `no ${selector}`,
  );
export const seesPieces = (page, count) =>
  eventually(
    async () => (await page.locator("#board .placed").count()) === count,
    () => `${count} pieces`,
  );

/** Each is whole in the window, with nothing over it, and no ancestor cuts it short. */
export async function assertInView(page, ...selectors) {
  const hidden = await page.evaluate((selectors) => {
    const isWhole = (node) => {
      const { left, right, top, bottom } = node.getBoundingClientRect();
      const middle = (top + bottom) / 2;
      const points = [
        [left + 2, middle],
        [right - 2, middle],
        [(left + right) / 2, top + 2],
        [(left + right) / 2, bottom - 2],
      ];
      return (
        node.scrollWidth <= node.clientWidth + 1 &&
        points.every(([x, y]) => node.contains(document.elementFromPoint(x, y)))
      );
    };
    return selectors.filter((selector) => !isWhole(document.querySelector(selector)));
  }, selectors);
  assert.deepEqual(hidden, [], `out of view at ${JSON.stringify(page.viewportSize())}`);
}

/** Stops a clock that was installed. It can stop only in the future, so it jumps, and the page may have to ping. */
export async function stopTime(page) {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + PATIENCE_MS);
  await sees(page, "#offline", "");
}

export const nameOf = (page) => eventually(() => field(page, "name").inputValue());

export async function rename(page, name) {
  await nameOf(page);
  await field(page, "name").fill(name);
  await field(page, "name").press("Enter");
}

export async function enterCredentials(page, form, handle, password = PASSWORD) {
  await field(page, "handle", form).fill(handle);
  await field(page, "password", form).fill(password);
  await field(page, "password", form).press("Enter");
}

export async function move(page, at) {
  await sees(page, "#status", "Your turn");
  await cell(page, at).click();
  await page.locator(`[data-cell="${at}"]:not([aria-label$="empty"])`).waitFor();
}

/** The first move of an invitation goes by lot. Returns the two pages, x first. */
export async function inOrder(a, b) {
  await sees(a, "#status", /^Your turn| to move$/);
  return (await a.textContent("#status")) === "Your turn" ? [a, b] : [b, a];
}

export async function alternate(pages, cells) {
  for (const [i, at] of cells.entries()) await move(pages[i % 2], at);
}

export async function invite(page, form = "#tictactoe") {
  await press(page, "Invite a friend", form);
  return page.inputValue("#invite-link");
}

export const roomOf = (link) => link.split("#room=")[1];

export async function resign(page) {
  await press(page, "Resign", "#playing");
  await press(page, "Resign", "dialog");
  await sees(page, "#status", "You lost");
}

/** A script waits in a plain room, and the page joins it by its link, as x unless the settings say otherwise. */
export async function againstScript(t, page, settings = {}, { host = server, base = host.url, name = "Robin" } = {}) {
  const robin = await script(t, host, { name });
  const { room } = await robin.ask("play", { opponent: "friend", side: "o", ...settings });
  await page.goto(`${base}#room=${room}`);
  const { game } = await robin.next("game");
  await page.locator(`#sgf[href*="${game}"]`).waitFor();
  return { ...robin, game, room };
}
