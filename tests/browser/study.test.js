// A player's work is kept whole, and what is shown belongs to the position shown.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fixture } from "./fixture.js";
import { CHAIN, LOOP, at } from "./positions.js";
import { eventually } from "./support.js";

const { open } = fixture();

const STUDY = "{opening} 1. c2c3 $1 ({or} 1. b2c3 $6 {also draws} (1. c2c3 {twice})) 1... c4c2 *";
const SAVED = "{opening} 1. c2c3 $1 ({or} 1. b2c3 $6 {also draws}) (1. c2c3 {twice}) 1... c4c2 *";
const RESIGNED = '[White "Ann & Co"] [Black "Bob"] [Reason "resignation"] 1. c2c3 {risky} c4c2 0-1';

test("the whole tree is saved from anywhere in it, with new comments and a promoted line", async (t) => {
  const tab = await open(t, "#lines=0");
  await tab.loadGame(STUDY);
  await tab.page.click("[data-move=b2c3]");
  await tab.shows("[aria-current]", "b2c3?!");
  await tab.page.reload();
  await tab.shows("#moves .comment", "opening");
  assert.equal((await tab.exported()).movetext, SAVED);
  await tab.page.keyboard.press("c");
  await tab.page.fill("#comment-text", "my {own}\nidea");
  await tab.page.selectOption("#move-glyph", "5");
  await tab.press("Save");
  await tab.press("Make main");
  const promoted = "{opening or} 1. b2c3 $5 {my (own) idea} (1. c2c3 $1 c4c2) (1. c2c3 {twice}) *";
  assert.equal((await tab.exported()).movetext, promoted);
});

test("a link keeps the players and the result, and both its ends are told what it leaves out", async (t) => {
  const tab = await open(t, "#lines=0");
  await tab.loadGame(RESIGNED);
  const { link, note } = await tab.exported();
  assert.match(note, /leaves out this game's comments\./);
  const friend = await open(t, link.slice(link.indexOf("#")));
  await friend.shows("#notice", /leaves out/);
  await friend.shows("#near-player .name", "Ann & Co");
  await friend.page.keyboard.press("End");
  await friend.shows("#detail", "White resigned.");
});

test("to move on from a recorded game is a variation or a new game", async (t) => {
  const tab = await open(t, "#lines=0");
  await tab.loadGame(RESIGNED);
  await tab.page.keyboard.press("End");
  await tab.shows("#headline", "Black wins");
  await tab.play("c1c3");
  const studied = await tab.exported();
  assert.equal(studied.movetext, "1. c2c3 {risky} 1... c4c2 (1... c4c2 2. c1c3) 0-1");
  await tab.press("Play");
  await tab.shows("#detail", "A move here starts a new game.");
  await tab.play("a3c1");
  await tab.shows("#near-player .name", "Qirkat, level 5");
  assert.doesNotMatch((await tab.exported()).pgn, /Ann|Bob|0-1|resignation/);
  await tab.page.goBack();
  await tab.shows("#far-player .name", "Bob");
  assert.equal((await tab.exported()).pgn, studied.pgn);
});

test("whatever removes moves can be undone, and a double click deletes once", async (t) => {
  const tab = await open(t, "#game=surakarta&versus=person&mode=analyse&lines=0&at=3&moves=a2a3-f5f4(e5e4-c2c3)b2b3");
  const whole = await tab.moves();
  await tab.page.dblclick("#cut", { delay: 60 });
  await eventually(tab.moves, ["a2a3", "f5f4", "b2b3"]);
  await tab.press("Play");
  await tab.press("Take back");
  await eventually(tab.moves, []);
  await tab.press("Undo");
  await tab.page.keyboard.press("Control+z");
  await eventually(tab.moves, whole);
  await tab.shows("[aria-current]", "e5e4");
});

test("the list, the graph and the gauge give players' scores from White's side and in moves", async (t) => {
  const tab = await open(t, "#lines=0");
  await tab.loadGame("1. c2c3 {-0.25/3 0.1s} c4c2 {+1.50/4 0.1s} 2. c1c3 {-M6/9} a3c1 {+M5/9 0.1s fine} *");
  assert.deepEqual(await tab.page.locator(".move small").allTextContents(), ["−0.25", "−1.50", "#−3", "#−2"]);
  await tab.page.click("[data-move=c4c2]");
  await tab.shows("#score", "−1.50");
  const heights = (await tab.page.getAttribute("#graph .whites", "points")).match(/(?<=,)[\d.]+/g).slice(1, -1);
  assert.deepEqual(heights.map(Math.round), [54, 72, 100, 100]);
});

test("during Set up the FEN is the edited one, on the board that was chosen", async (t) => {
  const tab = await open(t, at(CHAIN));
  await tab.page.click("#edit");
  await tab.tap("e1");
  assert.equal((await tab.exported()).fen, "b4/3b1/5/1b3/w4 w 0 1");
  await tab.page.selectOption("#editor-game", "surakarta");
  await tab.shows("#game-title", "Surakarta");
  await tab.tap("f2");
  await tab.page.click("#editor-play");
  await eventually(tab.fen, "bbbbbb/bbbbbb/6/6/wwwww1/wwwwww w 0 1");
});

test("a Surakarta capture shows its direction, and is written as a capture", async (t) => {
  const tab = await open(t, at(LOOP, "&game=surakarta&at=1&moves=c1a3-f6f5-f1f2"));
  assert.deepEqual(await tab.page.locator(".move").allTextContents(), ["c1×a3", "f6f5", "f1f2"]);
  const turns = await tab.page.$$eval(".chevron", (all) => all.map((one) => one.transform.baseVal[1].angle));
  assert.ok(
    turns.length >= 6 && turns[0] > 90 && turns.at(-1) < 0 && turns.at(-1) > -45,
    `down from c1, and right to a3: ${turns}`,
  );
});
