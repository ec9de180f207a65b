// What only the static site does. The tests that both back ends share are run again with BACK_END=static.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fixture } from "./fixture.js";
import { startStaticHost } from "./static-host.js";
import { eventually } from "./support.js";

const { open } = fixture();

test("it opens, plays and analyses once its host is gone", async (t) => {
  const host = await startStaticHost();
  t.after(host.stop);
  const tab = await open(t, "", {}, host);
  await tab.page.waitForFunction(() => navigator.serviceWorker.controller);
  host.stop();
  await tab.play("c2c3");
  await eventually(tab.moves, ["c2c3", "c4c2"]);
  await tab.page.goto(`${host.address}?from=a-friend#game=surakarta&mode=analyse`);
  await tab.shows("#progress", /Depth/);
});

test("another site that takes its place is shown at once", async (t) => {
  const host = await startStaticHost();
  t.after(host.stop);
  const { page } = await open(t, "", {}, host);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  writeFileSync(join(host.folder, "index.html"), '<body><script src="main.js"></script>');
  writeFileSync(join(host.folder, "main.js"), 'document.body.append("My blog")');
  await page.reload();
  assert.equal(await page.textContent("body"), "My blog");
  const left = async () => [await navigator.serviceWorker.getRegistrations(), await caches.keys()];
  assert.deepEqual(await page.evaluate(left), [[], []]);
});

test("the tables are loaded when a game is first in them", async (t) => {
  const host = await startStaticHost();
  t.after(host.stop);
  const tab = await open(t, "#mode=analyse", {}, host);
  await tab.shows("#progress", /Depth/);
  const lateFiles = () => host.asked.filter((path) => /\.(qtb|book)$/.test(path));
  assert.deepEqual(lateFiles(), []);
  const values = await tab.page.evaluate(async () => {
    const { callApi } = await import("./backend.js");
    return (await callApi("values", { game: "alquerque", fen: "5/5/5/1b3/w4 w" })).moves;
  });
  assert.deepEqual([values, lateFiles().length > 0], [{ a1c3: "win" }, true]);
});

for (const hasPromiseIntegration of [true, false]) {
  test(`the npm package stops a search with no shared memory, and JSPI ${hasPromiseIntegration}`, async (t) => {
    const tab = await open(t, "", {});
    const found = await tab.page.evaluate(async (keeps) => {
      if (!keeps) delete WebAssembly.Suspending;
      const { Board, Engine } = await import("./package/lib/index.js");
      const [engine, board] = [await Engine.open(), new Board({ game: "surakarta" })];
      const { move } = await engine.search(board, { onInfo: ({ depth }) => depth === 10 && engine.stop() });
      const [{ nodes }] = (await engine.search(board, { movetime: 600_000 })).lines;
      const [{ pv }] = (await engine.search(new Board({ fen: "5/5/2b2/5/w4 b" }), { depth: 1 })).lines;
      engine.close();
      const hasModule = (name) => performance.getEntriesByType("resource").some((file) => file.name.endsWith(name));
      return [board.legalMoves.includes(move), nodes, pv.length > 0, hasModule("/engine-wasm.js"), crossOriginIsolated];
    }, hasPromiseIntegration);
    assert.deepEqual(found, [true, 0, true, hasPromiseIntegration, false]);
    // The worker's script is no request to another server.
    tab.faults = tab.faults.filter((fault) => !fault.startsWith("blob:"));
  });
}
