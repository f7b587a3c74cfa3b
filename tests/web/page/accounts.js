import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { holding, newBrowser, newTab, server, visit } from "./browser.js";
import { member, ownServer, PASSWORD, script } from "./programs.js";
import { againstScript, enterCredentials, field, goHome, move, press, resign, sees, seesNo } from "./steps.js";

const accountPage = `${server.url}#account`;

test("a guest registers, signs in on another device in mid-game, and signs out in every tab", async (t) => {
  await member(t, server, "taken");
  const laptop = await visit(t);
  await againstScript(t, laptop);
  await laptop.click("#account-link");
  await enterCredentials(laptop, "#register", "Ada_L", "short");
  await sees(laptop, "#register [role=alert]", "Type a password of 8 to 256 characters.");
  await enterCredentials(laptop, "#register", "TAKEN");
  await sees(laptop, "#register [role=alert]", "That handle is taken. Choose another.");
  await enterCredentials(laptop, "#register", "Ada_L");
  await sees(laptop, "#account-link", "@Ada_L");

  const phone = await newBrowser(t);
  const [first, second] = [await newTab(phone, accountPage), await newTab(phone)];
  await enterCredentials(first, "#sign-in", "ada_l", "wrong horse");
  await sees(first, "#sign-in [role=alert]", /^The handle or the password is wrong/);
  await enterCredentials(first, "#sign-in", " @ada_l ");
  await sees(first, "#tokens", /Chrome, Linux[^]*This browser/);
  await second.getByRole("link", { name: /@Ada_L vs Robin/ }).click();
  await move(second, "b2");

  await press(first, "Sign out");
  await sees(second, "#account-link", "Sign in");
  await sees(second, "#settings", /^Watching/);
  await laptop.reload();
  await sees(laptop, "#account-link", "@Ada_L");
});

test("a bot's token is made and revoked, the password changed, and the account erased", async (t) => {
  const { welcome, socket } = await member(t, server, "grace");
  socket.close();
  const page = await visit(t, accountPage, holding({ token: welcome.token }));
  await field(page, "label").fill("My bot");
  await press(page, "Make a token");
  const bot = await script(t, server, { token: await page.inputValue("#new-token") });
  assert.equal(bot.welcome.player.handle, "grace");
  const closed = once(bot.socket, "close");
  await press(page, "Revoke My bot");
  assert.equal((await closed)[0], 4002);
  await seesNo(page, "#tokens li:nth-child(2)");

  await field(page, "password", "#change-password").fill(PASSWORD);
  await field(page, "new_password").fill("battery staple");
  await press(page, "Change password");
  await sees(page, "#toast", /^Password changed/);

  await press(page, "Erase me");
  await field(page, "password", "dialog").fill(PASSWORD);
  await press(page, "Erase for good");
  await sees(page, "dialog [role=alert]", "That is not your password. Type it again.");
  await field(page, "password", "dialog").fill("battery staple");
  await press(page, "Erase for good");
  await sees(page, "#account-link", "Sign in");
  await sees(page, "h1", "Get them in a row.");
  await page.goto(`${server.url}#player=grace`);
  await sees(page, "[role=alert]", /^No player has that handle/);
});

test("a guest who signs in can still finish and list the games that they had", async (t) => {
  await member(t, server, "alan");
  const page = await visit(t);
  await againstScript(t, page);
  await page.click("#account-link");
  await enterCredentials(page, "#sign-in", "alan");
  await sees(page, "#account-link", "@alan");
  await goHome(page);
  await page.click("#ongoing a");
  await resign(page);
  await goHome(page);
  await sees(page, "#finished", /vs Robin.*You lost/);
});

test("a private server asks a visitor to sign in", async (t) => {
  const page = await visit(t, (await ownServer(t, "--private")).url);
  await sees(page, "[role=alert]", /^Only members play on this server/);
  await enterCredentials(page, "#sign-in", "nobody");
  await sees(page, "#sign-in [role=alert]", /^The handle or the password is wrong/);
  await seesNo(page, "#tictactoe");
});
