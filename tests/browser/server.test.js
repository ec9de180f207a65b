// What only `qirkat serve` has: answers that may fail, processes and tournaments.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fixture } from "./fixture.js";
import { eventually, startServer } from "./support.js";

const { open } = fixture();

test("a move shows before the server has answered, and is kept if it fails to", async (t) => {
  const tab = await open(t, "#versus=person&mode=analyse");
  const held = await tab.hold("state");
  await tab.shows("#progress", /Depth/);
  await tab.tap("c2", "c3");
  assert.equal(await tab.count(".man[data-point=c3]"), 1);
  await (await held()).abort();
  await tab.shows("#headline", "Black to move");
  assert.deepEqual([await tab.count(".man[data-point=c3]"), await tab.moves()], [1, ["c2c3"]]);
});

test("each tab has its own engine, which is replaced if it dies and ends with the tab", async (t) => {
  const server = await startServer();
  t.after(server.stop);
  const player = await open(t, "", {}, server);
  await player.play("c2c3");
  await player.shows("[aria-current]", "c4c2");
  const [first] = server.engines();
  const analyst = await open(t, "#game=surakarta&mode=analyse", {}, server);
  await analyst.shows("#progress", /Depth/);
  process.kill(first, "SIGKILL");
  await player.play("c1c3");
  await player.shows("#notice", /^Qirkat ended .* started afresh/);
  await eventually(async () => (await player.moves()).length, 4);
  assert.deepEqual([await analyst.page.textContent("#notice"), server.engines().length], ["", 2]);
  await analyst.page.close();
  await eventually(() => server.engines().length, 1);
});

test("the address of a released tournament's game replays it", async (t) => {
  const match = join(import.meta.dirname, "../release/stored/match");
  const server = await startServer("--results", match);
  t.after(server.stop);
  const tab = await open(t, "#replay=2", {}, server);
  await eventually(tab.moves, JSON.parse(readFileSync(join(match, "games.jsonl"), "utf8").split("\n")[1]).moves);
});
