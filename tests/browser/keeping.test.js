// Whatever a player does can be reversed, and no slip loses a game, a note or time.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fixture } from "./fixture.js";
import { BLUNDERED, CHAIN, at } from "./positions.js";
import { eventually } from "./support.js";

const { open } = fixture();

const SEVEN = "a2a3-f5f4-b2b3-e5e4-c2c3-d5d4-f2e3";
const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };

test("Undo reverses the last thing done, and Redo brings it back", async (t) => {
  const tab = await open(t, at("5/2b2/5/5/w4 w"));
  await tab.play("a1b1");
  await tab.press("Take back");
  await eventually(tab.moves, []);
  await tab.play("a1b2", "c4c3", "b2d4");
  await tab.shows("#headline", "White wins");
  await tab.press("Undo");
  await eventually(tab.moves, ["a1b2", "c4c3"]);
  await tab.press("Redo");
  await tab.shows("#headline", "White wins");
  assert.deepEqual(await tab.moves(), ["a1b2", "c4c3", "b2d4"]);
});

test("Take back from an earlier move says how many go", async (t) => {
  const tab = await open(t, `#game=surakarta&versus=person&at=1&moves=${SEVEN}`);
  await tab.press("Take back");
  await tab.shows("#notice", "7 moves are removed. Undo brings them back.");
  await tab.press("Undo");
  await eventually(tab.moves, SEVEN.split("-"));
});

test("Make main after a review says what goes, and Undo brings it back", async (t) => {
  const tab = await open(t, BLUNDERED);
  await tab.press("Review");
  await tab.shows("#review-summary", /accuracy/);
  const reviewed = (await tab.exported()).pgn;
  await tab.page.click(".variation .move");
  await tab.shows("#headline", "Black to move");
  await tab.press("Make main");
  await tab.shows("#notice", "The new main line has no result and no accuracies. Undo brings back the old one.");
  assert.doesNotMatch((await tab.exported()).pgn, /Accuracy|Deciding/);
  await tab.press("Undo");
  assert.equal((await tab.exported()).pgn, reviewed);
});

test("Take back after a loss on time keeps the moves, and play goes on with time", async (t) => {
  const tab = await open(t, "#game=surakarta&clock=300&moves=a2a3-f5f4", {});
  const pass = await tab.freezeTime();
  await pass(301);
  await tab.shows("#detail", "White ran out of time.");
  await tab.press("Take back");
  await tab.shows("#notice", "White plays on with 1:00.");
  await tab.play("b2b3");
  await eventually(async () => (await tab.moves()).length, 4);
});

test("neither Back and Forward nor taking back gains time", async (t) => {
  const tab = await open(t, "#game=surakarta&versus=person&clock=300&increment=10&moves=a2a3-f5f4", {});
  const pass = await tab.freezeTime();
  await tab.page.click("#new-game");
  await tab.press("Start");
  await eventually(tab.moves, []);
  await tab.play("a2a3", "a5a4");
  await pass(40);
  await tab.shows("#white-clock", "4:30");
  await tab.page.goBack();
  await eventually(tab.moves, ["a2a3", "f5f4"]);
  await tab.page.reload();
  await tab.page.goForward();
  await eventually(tab.moves, ["a2a3", "a5a4"]);
  for (let times = 0; times < 3; times++) {
    await tab.shows("#white-clock", "4:30");
    await tab.play("b2b3");
    await tab.shows("#white-clock", "4:40");
    await tab.press("Take back");
  }
  await tab.shows("#white-clock", "4:30");
});

test("on a phone a stray tap on Resign only asks, and the count of men stands whole beside a clock", async (t) => {
  const tab = await open(t, "#clock=600&moves=c2c3-c4c2&level=-1", PHONE);
  for (const count of await tab.page.locator(".count").all())
    assert.ok(
      await count.evaluate((one) => one.scrollWidth <= one.clientWidth && one.getBoundingClientRect().right < 320),
    );
  await tab.page.locator("#resign").scrollIntoViewIfNeeded();
  const { x, y } = await tab.page.locator("#resign").boundingBox();
  for (let taps = 0; taps < 2; taps++) await tab.page.touchscreen.tap(x + 9, y + 9);
  await tab.shows("#headline", "Resign this game?");
  await tab.press("Play on");
  await tab.shows("#headline", "Your move");
});

test("a review that finds no deciding move opens on the person's own fault, and Try again keeps their side", async (t) => {
  // The engine errs first and last, and the person, who is Black, resigns a won game.
  const moves = "a1a2-c4c3-a2b2-c3c4-b2c3";
  const tab = await open(
    t,
    `#fen=5/2b2/5/5/w4+w&Huffing=true&lines=0&moves=${moves}&white=Qirkat&black=You&result=1-0&mode=analyse`,
  );
  await tab.press("Review");
  await tab.shows("#headline", "2… c3c4 is a blunder");
  await tab.page.click("[data-move=a2b2]");
  await tab.shows("#headline", "2. a2b2 is a blunder");
  await tab.press("Try again from here");
  await tab.shows("#headline", "Your move");
  assert.deepEqual([await tab.page.inputValue("#side"), await tab.moves()], ["black", moves.split("-").slice(0, 3)]);
});

test("a comment is text as it was typed, however its dialog is left", async (t) => {
  const tab = await open(t, "#mode=analyse&lines=0&moves=c2c3-c4c2");
  for (const text of ["+2.66", "book", "One.\n\nTwo."]) {
    await tab.press("Comment");
    await tab.page.fill("#comment-text", text);
    await tab.page.mouse.click(3, 3);
    await tab.page.reload();
    await tab.shows(".comment", text);
    await tab.loadGame((await tab.exported()).pgn);
    await tab.shows(".comment", text);
    await tab.page.keyboard.press("End");
    await tab.shows("[aria-current]", "c4c2");
  }
  await tab.press("Comment");
  await tab.page.fill("#comment-text", "");
  await tab.press("Save");
  assert.equal(await tab.count(".comment, .move small"), 0);
});

test("either box takes a game or a position, and every comment keeps its place", async (t) => {
  const tab = await open(t, "#lines=0");
  const movetext = "1. c2c3 {Quick.} (1. d3c3) {Black must take:} 1... c4c2 * {Afterwards.}";
  await tab.load("fen", `[Date "????.05.12"]\n\n${movetext}`);
  await eventually(tab.moves, ["c2c3", "d3c3", "c4c2"]);
  const saved = await tab.exported();
  assert.deepEqual([saved.movetext, saved.pgn.includes("????.05.12")], [movetext, true]);
  await tab.page.click("#exchange");
  await tab.page.fill("#pgn", CHAIN);
  await tab.page.mouse.click(3, 3);
  await tab.page.click("#pgn-load");
  await eventually(tab.fen, CHAIN);
});

test("a reload keeps the position that is being set up, and the puzzle", async (t) => {
  const tab = await open(t, at(CHAIN));
  await tab.press("Set up");
  await tab.page.selectOption("#editor-game", "surakarta");
  await tab.shows("#game-title", "Surakarta");
  await tab.tap("c3");
  await tab.page.reload();
  await tab.shows("#editor-fen", "bbbbbb/bbbbbb/6/2w3/wwwwww/wwwwww w 0 1");
  await tab.press("Cancel");
  await eventually(tab.fen, CHAIN);
  await tab.visit("puzzles.html");
  await tab.press("Puzzle 60");
  await tab.shows("#puzzle-title", "Puzzle 60");
  await tab.page.reload();
  await tab.shows("#puzzle-title", "Puzzle 60");
});

test("a reload keeps what changes while it is under way", async (t) => {
  const tab = await open(t, at(CHAIN));
  await tab.press("Set up");
  const reloaded = tab.page.waitForEvent("load");
  await tab.page.evaluate(() => {
    location.reload();
    document.querySelector("#editor-clear").click();
  });
  await reloaded;
  await tab.shows("#editor-fen", "5/5/5/5/5 w 0 1");
});

test("a tap that cannot be taken gets its own reason", async (t) => {
  const tab = await open(t, at(CHAIN, "&Huffing=true&moves=e1e2"));
  await tab.tap("e2");
  await tab.shows(
    "#notice",
    "Black is to move, and the man on e2 is White's. Only a man marked with a cross can be huffed.",
  );
  await tab.tap("c1");
  await tab.shows("#notice", "First choose one of Black's men.");
});

test("a letter is the board's also while a closed menu has the focus", async (t) => {
  const tab = await open(t, "#moves=c2c3-c4c2");
  await tab.page.click("#level");
  await tab.page.keyboard.press("Escape");
  await tab.page.keyboard.press("H");
  await tab.shows("#detail", "Hint: c1c3");
  assert.equal(await tab.page.inputValue("#level"), "5");
});
