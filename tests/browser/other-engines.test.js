// What the page makes of an engine that is not ours.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fixture } from "./fixture.js";
import { eventually, newFolder } from "./support.js";

/** It has a word for each of the first positions after c2c3 c4c2 c1c3. */
const ENGINE = `#!/bin/sh
while read -r command; do case $command in
  uci) echo id name Other; echo uciok;;
  isready) echo readyok;;
  position*) position=$command;;
  go*) case $position in
    *c1c3) echo info string warning: no book; echo info depth 4 score mate 2 pv a3c1; echo bestmove a3c1;;
    *c4c2) echo info depth 3 score cp 12 pv c1c3; echo info score mate 9 upperbound pv c1c3; echo bestmove c1c3;;
    *c2c3) echo info depth 3 score mate 9 lowerbound pv c4c2; echo bestmove c4c2;;
    *) echo info depth 5 score mate 3 pv c2c3; echo bestmove c2c3;;
  esac;;
esac; done
`;

const { open } = fixture(() => {
  const engine = join(newFolder(), "other");
  writeFileSync(engine, ENGINE, { mode: 0o755 });
  return ["--engine", engine];
});

test("a mate is shown in the engine's own moves, and its warning is passed on", async (t) => {
  const tab = await open(t, "#mode=analyse&moves=c2c3-c4c2-c1c3");
  await tab.shows("#score", "#−2");
  await tab.shows("#notice", "Other says 'warning: no book'.");
  await tab.page.keyboard.press("Home");
  await tab.shows("#score", "#3");
});

test("a bound is no score, and a position that has only a bound borrows none", async (t) => {
  const tab = await open(t, "#mode=analyse&moves=c2c3-c4c2-c1c3&at=2");
  await tab.page.waitForSelector("#deeper:visible");
  await tab.shows("#score", "+0.12");
  await eventually(() => tab.page.getAttribute("#graph", "data-scored"), "3");
  await tab.page.keyboard.press("ArrowLeft");
  await tab.shows("[aria-current]", "c2c3");
  assert.equal(await tab.page.textContent("#score"), "");
});
