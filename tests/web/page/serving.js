import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { blankTab, server, visit } from "./browser.js";
import { member, ownServer, proxy } from "./programs.js";
import { invite, nameOf, press, roomOf, sees } from "./steps.js";

/** Unlike `fetch`, this neither asks for compression nor undoes it. */
async function get(url, headers = {}) {
  const [response] = await once(http.get(url, { headers }), "response");
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

test("the first screen transfers under 120 KB, cached for good under hashed names, with a strict policy", async (t) => {
  const page = await blankTab(t);
  const urls = new Set();
  page.on("request", (request) => urls.add(request.url()));
  await page.goto(server.url);
  await nameOf(page);
  assert.ok([...urls].some((url) => /main-\w+\.js$/.test(url)));
  assert.ok(![...urls].some((url) => url.includes("later-")));
  let bytes = 0;
  for (const url of urls) {
    const [plain, packed] = [await get(url), await get(url, { "Accept-Encoding": "gzip, deflate" })];
    bytes += packed.body.length;
    assert.deepEqual([plain.headers["content-encoding"], packed.headers["content-encoding"]], [undefined, "gzip"]);
    assert.ok(gunzipSync(packed.body).equals(plain.body), url);
    assert.equal(packed.headers.vary, "Accept-Encoding");
    assert.match(plain.headers["content-security-policy"], /^default-src 'none'(?!.*unsafe)/);
    if (url !== server.url) assert.match(url, /\/assets\/\w+-[A-Z0-9]{8}\.\w+$/);
    assert.equal(
      plain.headers["cache-control"],
      url === server.url ? "no-cache" : "public, max-age=31536000, immutable",
    );
    assert.equal((await get(url, { "If-None-Match": plain.headers.etag })).status, 304, url);
  }
  assert.ok(bytes < 120_000, `${bytes} bytes`);
  t.diagnostic(`${bytes} bytes`);
});

test("a later screen that cannot be fetched says so, and a reload brings it", async (t) => {
  const page = await blankTab(t);
  await page.route(/later-/, (route) => route.abort(), { times: 1 });
  await page.goto(`${server.url}#organize`);
  await press(page, "Reload");
  await sees(page, "h1", "Organize a tournament");
});

test("compression is used only where it is accepted", async () => {
  for (const [accepted, encoding] of [
    ["br, GZIP ;q=0.5", "gzip"],
    ["*", "gzip"],
    ["gzip;q=0", undefined],
    ["*, gzip; q=0.0", undefined],
    ["br", undefined],
  ]) {
    assert.equal(
      (await get(server.url, { "Accept-Encoding": accepted })).headers["content-encoding"],
      encoding,
      accepted,
    );
  }
});

test("it works over TLS under a path prefix, and its links keep both", async (t) => {
  const { port } = await proxy(t, server, { prefix: "/fun/inarow", tls: true });
  const base = `https://lan.test:${port}/fun/inarow/`;
  const page = await visit(t, base, { ignoreHTTPSErrors: true });
  const link = await invite(page);
  assert.ok(link.startsWith(`${base}#room=`), link);
  await (await member(t, server, "prefixed")).ask("join", { room: roomOf(link) });
  assert.ok((await page.locator("#sgf").evaluate((node) => node.href)).startsWith(`${base}games/`));
  await page.getByRole("link", { name: "@prefixed" }).click();
  await sees(page, "#profile", /No rated game yet/);
});

test("an invitation uses the server's public address", async (t) => {
  const own = await ownServer(t, "--public-url", "https://play.example/five");
  assert.match(await invite(await visit(t, own.url)), /^https:\/\/play\.example\/five\/#room=[\w-]+$/);
});
