import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { invite, move, newBrowser, newTab, server, visit } from "./browser.js";
import { proxy, Server } from "./programs.js";

test("the server holds this client: under 100 KB, with validators and a strict policy", async () => {
  const folder = new URL("../../clients/web/", import.meta.url);
  let bytes = 0;
  for (const name of readdirSync(folder).filter((name) => /\.(html|js|css|svg)$/.test(name))) {
    const url = server.url + name.replace("index.html", "");
    const response = await fetch(url);
    const body = Buffer.from(await response.arrayBuffer());
    assert.ok(body.equals(readFileSync(new URL(name, folder))), `${name} differs: rebuild the server`);
    bytes += body.length;
    if (url === server.url)
      assert.match(response.headers.get("content-security-policy"), /^default-src 'none'(?!.*unsafe)/);
    const again = await fetch(url, { headers: { "If-None-Match": response.headers.get("etag") } });
    assert.equal(again.status, 304, name);
  }
  assert.ok(bytes > 0 && bytes < 100_000, `${bytes} bytes`);
});

test("it works over TLS under a path prefix, and its links keep both", async (t) => {
  const { port } = await proxy(t, server, { prefix: "/fun/inarow", tls: true });
  const base = `https://lan.test:${port}/fun/inarow/`;
  const context = await newBrowser(t, { ignoreHTTPSErrors: true });
  const x = await newTab(context, base);
  const link = await invite(x);
  assert.ok(link.startsWith(`${base}#room=`), link);
  await newTab(context, link);
  await move(x, "b2");
  assert.ok((await x.locator("#sgf").evaluate((node) => node.href)).startsWith(`${base}games/`));
});

test("an invitation uses the server's public address", async (t) => {
  const own = await new Server("--public-url", "https://play.example/five").start();
  t.after(() => own.remove());
  assert.match(await invite(await visit(t, own.url)), /^https:\/\/play\.example\/five\/#room=[\w-]+$/);
});
