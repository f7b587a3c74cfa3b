import assert from "node:assert/strict";
import { test } from "node:test";
import { holding, LANDSCAPE, server, visit } from "./browser.js";
import { member } from "./programs.js";
import { assertInView, button, enterCredentials, field, goHome, move, press, sees } from "./steps.js";

const RATED = { rated: true, clock: { initial_ms: 300_000, increment_ms: 3000 } };

test("a guest registers to accept a rated game, wins it, and finds it on their profile", async (t) => {
  const rival = await member(t, server, "rival");
  const { room } = await rival.ask("invite", { ...RATED, side: "o" });
  const page = await visit(t, `${server.url}#room=${room}`);
  await sees(page, "[role=alert]", /^This needs an account/);
  await press(page, "I need an account");
  await enterCredentials(page, "#register", "newcomer");
  await press(page, "Accept and play");
  await sees(page, "#player-o .rating", "1500");
  assert.equal(await button(page, "Take back").count(), 0);
  await move(page, "a1");
  await rival.ask("move", { at: "b2" });
  await rival.ask("resign");
  await sees(page, "#player-x .change", "+162");
  await sees(page, "#player-o .change", "−162");

  await page.setViewportSize(LANDSCAPE);
  await assertInView(page, "#player-x .change", "#player-o .change");

  await page.click("#player-x a");
  await sees(page, ".ratings", /^Tic-tac-toe1662 ±\d+Games: 1 · provisional$/);
  await sees(page, "#profile .entry", /^@newcomer vs @rival.*Rated\d+ \w+ 20\d\d.*Won$/);
});

test("players are challenged by handle; a challenge is declined or accepted", async (t) => {
  const [me, them] = [await member(t, server, "me-myself"), await member(t, server, "Them")];
  me.socket.close();
  const page = await visit(t, `${server.url}#player=THEM`, holding({ token: me.welcome.token }));
  await page.getByRole("link", { name: "Challenge" }).click();
  await field(page, "to").fill("nobody");
  await press(page, "Challenge");
  await sees(page, "[role=alert]", /^No player has that handle/);
  await field(page, "to").fill("@them");
  await page.getByLabel("Rated game").check();
  await press(page, "Challenge");
  await sees(page, "h1", "Waiting for @Them to accept");
  const { room, rated, clock } = await them.next("invitation");
  assert.deepEqual({ rated, clock }, RATED);
  await them.ask("withdraw", { room });
  await sees(page, "h1", "This challenge was declined");

  await them.ask("invite", { to: "me-myself", side: "o" });
  await sees(page, "#toast", /^@Them challenges you/);
  await sees(page, "#home-link .count", "1");
  await goHome(page);
  await page.click("#invitations a");
  await press(page, "Accept and play");
  await sees(page, "#status", "Your turn");
});

test("the leaderboard ranks settled ratings, and leads to the rated queue", async (t) => {
  const [ace, bee] = [await member(t, server, "ace"), await member(t, server, "bee")];
  const settings = { ...RATED, variant: "caro" };
  const ranked = async () => (await (await fetch(`${server.url}leaderboard/caro`)).json()).players;
  for (let round = 0; (await ranked()).length < 2; round++) {
    assert.ok(round < 60, "ratings settle");
    const { room } = await ace.ask("invite", { ...settings, side: "x" });
    await bee.ask("join", { room });
    await ace.ask("move", { at: "a1" });
    await bee.ask("move", { at: "b2" });
    await (round % 3 === 1 ? ace : bee).ask("resign");
  }
  const rows = (await ranked()).map(
    ({ player, rating, games }, index) => `${index + 1}@${player.handle}${rating}${games}`,
  );
  bee.socket.close();
  const page = await visit(t, server.url, holding({ token: bee.welcome.token }));
  await page.getByRole("link", { name: "Leaderboard" }).click();
  await sees(page, "#leaderboard .card", /^Nobody is ranked yet/);
  await page.getByRole("link", { name: "Caro" }).click();
  await sees(page, "tbody", rows.join(""));

  await press(page, "Play rated, 5+3");
  await sees(page, "#wait .tag", "Caro · 5:00 + 3 s · Rated");
  await ace.ask("play", { ...settings, opponent: "human" });
  await sees(page, ".scoreboard", /@ace/);
});
