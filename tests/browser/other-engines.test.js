// What the page makes of an engine that is not ours.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fixture } from "./fixture.js";
import { eventually, newFolder, startServer } from "./support.js";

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

/** An engine that answers `go` by running `search`, and ignores `stop`. */
const scripted = (name, search) => `#!/bin/sh
while read -r command; do case $command in
  uci) echo id name ${name}; echo uciok;;
  isready) echo readyok;;
  position*) position=$command;;
  go*) ${search};;
esac; done
`;
const REPLY = "case $position in *c2c3) move=c4c2;; *c4c2) move=c1c3;; *) move=c2c3;; esac";
const SILENT = scripted("Silent", `${REPLY}; echo bestmove $move`);
const DEAF = scripted("Deaf", `${REPLY}; echo info depth 7 score cp 5 pv $move`);
const FRAIL = scripted("Frail", '[ -e "$0.died" ] || { touch "$0.died"; exit 3; }; echo bestmove c2c3');
const DOOMED = scripted("Doomed", "sleep 1; exit 3");

function flagsFor(script) {
  const engine = join(newFolder(), "other");
  writeFileSync(engine, script, { mode: 0o755 });
  return ["--engine", `'${engine}'`];
}

const { open } = fixture(() => [ENGINE, SILENT, DEAF, FRAIL, DOOMED].flatMap(flagsFor));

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

test("an engine that sends no info has its move and no scores, not even another engine's", async (t) => {
  const tab = await open(t, "#mode=analyse&moves=c2c3-c4c2");
  await eventually(() => tab.page.getAttribute("#graph", "data-scored"), "2");
  await tab.page.selectOption("#analyst", "Silent");
  await tab.shows("#progress", "It gives no score");
  await tab.shows("#lines", "2. c1c3");
  assert.deepEqual(
    [await tab.page.textContent("#score"), await tab.page.getAttribute("#graph", "data-scored")],
    ["", "0"],
  );
});

test("an engine that ignores stop is started afresh for the next position, without a word", async (t) => {
  const tab = await open(t, "#mode=analyse&analyst=2&moves=c2c3");
  await tab.shows("#lines", /c4c2$/);
  await tab.page.keyboard.press("ArrowLeft");
  await tab.shows("#lines", /c2c3$/);
  await tab.shows("#notice", "");
});

test("a hint that comes after a crash clears the notice of it", async (t) => {
  const tab = await open(t, "#versus=3");
  await tab.press("Hint");
  await tab.shows("#detail", "Hint: c2c3");
  assert.deepEqual([await tab.page.textContent("#notice"), await tab.page.isVisible("#detail")], ["", true]);
});

test("an analyst that has been replaced is not heard of when it fails", async (t) => {
  const tab = await open(t, "#mode=analyse&analyst=4&moves=c2c3-c4c2");
  await tab.shows("#notice", /^Doomed ended/);
  await tab.page.selectOption("#analyst", "Other");
  await tab.shows("#score", "+0.12");
  // The graph is filled only once the old engine's search for it is over.
  await eventually(() => tab.page.getAttribute("#graph", "data-scored"), "2");
  assert.equal(await tab.page.textContent("#notice"), "");
});

test("the page notices a server that has been restarted with other engines", async (t) => {
  const first = await startServer(...flagsFor(SILENT));
  t.after(first.stop);
  const tab = await open(t, "", null, first);
  await first.stop();
  const second = await startServer("--port", new URL(first.address).port);
  t.after(second.stop);
  await tab.play("c2c3");
  await tab.shows("#notice", /restarted with other engines/);
  assert.deepEqual(await tab.moves(), ["c2c3"]);
  await tab.press("Reload");
  await eventually(tab.moves, ["c2c3", "c4c2"]);
  assert.match((await tab.exported()).pgn, /\[Black "Qirkat/);
});
