// Show threat, the opening explorer and its drill.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fixture } from "./fixture.js";
import { at } from "./positions.js";
import { QIRKAT, eventually, newFolder } from "./support.js";

const { open } = fixture();

const GAMES = ["1. a2a3 b5b4 2. c2c3 1-0", "1. a2a3 b5b4 2. c2c3 d5d4 1/2-1/2", "1. f2f3 e5e4 0-1", "1. c2d3? 0-1"];

function buildBook() {
  const [games, book] = ["games.pgn", "mine.book"].map((name) => join(newFolder(), name));
  writeFileSync(games, GAMES.map((game) => `[Variant "surakarta"]\n\n${game}\n\n`).join(""));
  execFileSync(QIRKAT, ["book", "build", games, "--game", "surakarta", "--out", book], { stdio: "pipe" });
  return book;
}

const rowsIn = (tab) =>
  tab.page.$$eval("#book-moves tbody tr", (rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

test("Show threat draws the capture round the loops that the opponent has ready", async (t) => {
  const tab = await open(t, at("5b/6/6/b5/6/2w2w w", "&game=surakarta"));
  await tab.press("Show threat");
  await tab.shows("#threat-words", /^If it were to move, Black would play .*a3×c1/);
  assert.ok((await tab.count(".arrow.threat")) > 0);
  await tab.play("c1a3");
  await tab.shows("#threat-words", /White would play/);
  await tab.page.keyboard.press("t");
  assert.deepEqual([await tab.count(".arrow"), await tab.page.isVisible("#threat-words")], [0, false]);
});

test("the built-in book and the built-in tables need no setting up", async (t) => {
  const tab = await open(t, "#game=alquerque-bell&mode=analyse&lines=0");
  await tab.shows("#book-name", "Built-in book");
  const move = await tab.page.textContent("#book-moves button");
  await tab.page.click("#book-moves button");
  await eventually(tab.moves, [move]);
  await tab.page.evaluate((hash) => (location.hash = hash), at("5/5/2b2/5/w4 w", "&mode=analyse&lines=0"));
  await tab.shows("#values .loss + dd", /a1b2/);
  await tab.shows("#book-name", "None for these rules");
});

test("a book that is opened lists its games from White's side, and its drill says when it is left", async (t) => {
  const tab = await open(t, "#game=surakarta&mode=analyse&lines=0");
  await tab.page.setInputFiles("#book-file", {
    name: "a.book",
    mimeType: "text/plain",
    buffer: Buffer.from("1. a2a3"),
  });
  await tab.shows("#notice", /^a.book cannot be opened: /);
  await tab.page.setInputFiles("#book-file", buildBook());
  await tab.shows("#book-name", "mine.book");
  const [first, second] = await rowsIn(tab);
  assert.deepEqual([first.slice(1, 3), second[0].at(-1)], [["3", "33%33%33%"], "?"]);
  await tab.press("Drill as White");
  await tab.shows("#headline", "Your move");
  await tab.play("a2a3");
  await eventually(tab.moves, ["a2a3", "b5b4"]);
  await tab.play("e2e3");
  await tab.shows("#notice", "e2e3 leaves the book, which plays c2c3. Take back to try again.");
  await tab.press("Take back");
  await eventually(tab.moves, ["a2a3", "b5b4"]);
  await tab.play("c2c3");
  await eventually(tab.moves, ["a2a3", "b5b4", "c2c3", "d5d4"]);
  await tab.shows("#notice", "The book ends here.");
});

if (process.env.BACK_END !== "static") {
  const withBook = fixture(() => ["--book", buildBook()]);
  test("`serve --book` gives the explorer its book, for the rules that it was made for", async (t) => {
    const tab = await withBook.open(t, "#game=surakarta&mode=analyse&lines=0&moves=a2a3-b5b4");
    await eventually(() => rowsIn(tab), [["c2c3", "2", "50%50%", ""]]);
    await tab.page.evaluate(() => (location.hash = "mode=analyse&lines=0"));
    await tab.shows("#book-note", /^mine.book is a book for surakarta/);
  });
}
