import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deviceLabel } from "../../../clients/web/src/account/device";
import { isLocal, shareable } from "../../../clients/web/src/app/links";
import { nameOf } from "../../../clients/web/src/words/describe";
import { duration, isWord, refusalText, TABLES } from "../../../clients/web/src/words/words";
import { person } from "./harness.js";

test("each word is defined once, and both languages fill in the same blanks", () => {
  const entries = TABLES.flatMap(Object.entries);
  assert.equal(new Map(entries).size, entries.length);
  const blanks = (text) => [...new Set(text.match(/\{\d\}/g))].sort();
  for (const [word, [english, chinese]] of entries) assert.deepEqual(blanks(chinese), blanks(english), word);
});

test("every error that the page can draw has words of its own, and any other is still explained", () => {
  const types = readFileSync("clients/web/protocol.d.ts", "utf8");
  const codes = /type ErrorCode =([^;]+)/.exec(types)[1].match(/\w+/g);
  // The page sends nothing that draws these, handles them itself, or words them by their field or rule.
  const unspoken = ["bad_json", "bad_request", "bad_token", "not_waiting", "which_game", "off_board", "forbidden"];
  assert.deepEqual(
    codes.filter((code) => !isWord(`error.${code}`)),
    unspoken,
  );
  assert.match(refusalText({ code: "newer" }), /refused this \(newer\)/);
});

test("only an account's name starts with @", () => {
  assert.equal(nameOf(person("a", { name: "@root", handle: "ada" })), "@ada");
  for (const name of ["@ada", "＠ada", "\u200b﹫ada"]) assert.match(nameOf(person("a", { name })), /^Guest “/);
});

test("a clock rounds up, and shows hours only when it has them", () => {
  assert.deepEqual([-5, 1, 59_001, 3_600_000].map(duration), ["0:00", "0:01", "1:00", "1:00:00"]);
});

test("a link is the page's own unless the server names a public host", () => {
  const page = "https://club.example/five/?x#game=1";
  for (const offered of [
    null,
    "http://127.0.0.1:8080/#room=r",
    "http://0.0.0.0:8080/#room=r",
    "http://club.example/#room=r",
  ]) {
    assert.equal(shareable(page, "#room=r", offered), "https://club.example/five/#room=r");
  }
  assert.equal(shareable(page, "#room=r", "https://play.example/#room=r"), "https://play.example/#room=r");
  const hosts = ["localhost", "127.1.2.3", "[::1]", "192.168.1.5", "localhost.example"];
  assert.deepEqual(
    hosts.map((host) => isLocal(`http://${host}/`)),
    [true, true, true, false, false],
  );
});

test("a device is labelled by its browser and system", () => {
  assert.equal(deviceLabel("Mozilla/5.0 (Linux; Android 14) Chrome/126 Mobile Safari/537"), "Chrome, Android");
  assert.equal(deviceLabel("Mozilla/5.0 (iPhone; like Mac OS X) Version/17 Safari/604"), "Safari, iPhone");
  assert.equal(deviceLabel(""), "Web");
});
