// The review of a game, and the page of puzzles.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fixture } from "./fixture.js";
import { eventually } from "./support.js";

const { open } = fixture();

test("Review marks the planted blunder in the list and on the graph, and offers to try again", async (t) => {
  const tab = await open(t, "#fen=5/2b2/5/5/w4+w&lines=0&moves=a1a2-c4c3");
  await tab.play("a2b2");
  await tab.shows("#headline", "Black wins");
  await tab.page.click("#status-actions .primary");
  await tab.shows("#headline", "2. a2b2 is a blunder");
  await tab.shows("#review-summary", /^White: accuracy \d+%0 \?!0 \?1 \?\?Black.*decided the game2\. a2b2$/);
  assert.deepEqual([await tab.count("#moves .blunder"), await tab.count("#graph .blunder")], [1, 1]);
  assert.match((await tab.exported()).movetext, /2\. a2b2 \$4 \{Blunder: .* was better\. .*\} \(2\. a2.*c3a1 0-1$/);
  await tab.press("Try again from here");
  await tab.shows("#headline", "Your move");
  assert.deepEqual(await tab.moves(), ["a1a2", "c4c3"]);
});

test("a review finds a blunder that the player has praised, and keeps their marks", async (t) => {
  const tab = await open(t, "#lines=0");
  await tab.loadGame('[FEN "5/5/2b2/5/w4 w"] 1. a1b2! N {mine} c3a1 0-1');
  await tab.press("Review");
  await tab.shows("#headline", "1. a1b2 is a blunder");
  await tab.shows("[aria-current]", "a1b2!N");
  await tab.shows("#review-summary", /^White: accuracy \d+%0 \?!0 \?1 \?\?/);
});

test("the lessons teach each rule in turn, and are remembered", async (t) => {
  const tab = await open(t, "puzzles.html");
  const learn = async (title, move) => {
    await tab.shows("#headline", title);
    await tab.play(move);
    await tab.press("Next");
  };
  for (const lesson of [
    ["A step", "b2c3"],
    ["A jump", "c2c4"],
    ["A chain", "a1c3e5"],
  ])
    await learn(...lesson);
  await tab.page.reload();
  await tab.shows("#headline", "The longest capture");
  await tab.tap("e4", "e2");
  await tab.shows("#notice", /most men/);
  await learn("The longest capture", "a1c3c5");
  await tab.shows("#puzzle-title", "Puzzle 1");
  await tab.page.selectOption("#puzzle-game", "surakarta");
  await eventually(tab.fen, /^5b/);
  await learn("A step", "c3d4");
  await tab.shows("#headline", "A loop");
  await tab.play("f1f2");
  await tab.press("Try again");
  await learn("A loop", "c1a3");
});

test("puzzles come from the easiest, refute a wrong move, play the defence and take each winning move", async (t) => {
  const file = readFileSync(join(import.meta.dirname, "../../src/web/page/puzzles/surakarta.jsonl"), "utf8");
  const puzzles = file
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  puzzles.sort((one, other) => one.level - other.level || one.solution.length - other.solution.length);
  const index = puzzles.findIndex(({ solution, alternatives }) => solution.length === 3 && alternatives.length > 0);
  const { fen, solution, alternatives } = puzzles[index];
  const tab = await open(t, "puzzles.html#game=surakarta");
  await tab.press(`Puzzle ${index + 1}`);
  await eventually(tab.fen, fen);
  const legal = async (fen) => (await import("./backend.js")).callApi("state", { game: "surakarta", fen });
  await tab.play((await tab.page.evaluate(legal, fen)).moves.find(({ move }) => move !== solution[0]).move);
  await tab.shows("#status", /That does not win.* answers [a-f]/s);
  await tab.press("Try again");
  await eventually(tab.fen, fen);
  await tab.play(solution[0]);
  await tab.shows("#detail", "Right so far. Keep going.");
  await tab.play(alternatives[0]);
  await tab.shows("#headline", "Solved");
  await tab.page.reload();
  await tab.shows("#tally", `1 of ${puzzles.length} puzzles solved`);
  await tab.shows("#puzzle-list .helped", String(index + 1));
});
