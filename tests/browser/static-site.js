// What only the static site does. The tests that both back ends share are run again with BACK_END=static.

import assert from "node:assert/strict";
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

test("the npm package stops a search in a page that has no shared memory", async (t) => {
  const { page } = await open(t);
  const found = await page.evaluate(async () => {
    const { Board, Engine } = await import("./package/lib/index.js");
    const [engine, board] = [await Engine.open(), new Board({ game: "surakarta" })];
    const { move } = await engine.search(board, { onInfo: ({ depth }) => depth === 10 && engine.stop() });
    engine.close();
    return [board.legalMoves.includes(move), crossOriginIsolated];
  });
  assert.deepEqual(found, [true, false]);
});
