// Addresses and PGN that the release wrote, which tests/release holds.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fixture } from "./fixture.js";
import { eventually } from "./support.js";

const STORED = join(import.meta.dirname, "../release/stored");
const released = (name) => readFileSync(join(STORED, name), "utf8");
const fieldsOf = (address) => Object.fromEntries(new URLSearchParams(address.split("#")[1]));

const { open } = fixture();

const SHOWN = [
  ["bbbbbb/bbbb1b/4b1/w1w3/1w1www/wwwwww b 3 2", ["a2a3", "f5f4", "e5e4", "c2c3", "b2b3"]],
  ["bbbbb/5/5/1w3/1wwww b 1 1", ["a1b2"]],
  ["bbbbb/bb1bb/bb1ww/wwbww/wwwww w 0 2", ["c2c3", "c4c2"]],
];

for (const [index, [fen, moves]] of SHOWN.entries()) {
  const address = released("addresses.txt").split("\n")[index].slice(1);
  test(`${address} opens with its game and settings`, async (t) => {
    const tab = await open(t, address);
    await eventually(tab.fen, fen);
    await eventually(tab.moves, moves);
    const today = fieldsOf((await tab.exported()).link);
    assert.deepEqual({ ...today, ...fieldsOf(address), v: today.v }, today);
  });
}

/** The players, result, rules, moves and comments of a game, however its lines are broken and its comments joined. */
function contentsOf(pgn) {
  const movetext = pgn
    .replace(/^\[.*$/gm, "")
    .replace(/\s+/g, " ")
    .replaceAll("} {", " ");
  return {
    tags: pgn.match(/^\[(White|Black|Result|Round|Variant|FEN) .*$/gm).sort(),
    quietLimit: pgn.match(/QuietLimit=\d+/)[0],
    movesAndComments: movetext.match(/\{.*?\}|(?:[a-f][1-6]){2,}/g),
  };
}

for (const file of ["browser.pgn", "terminal.pgn", "match/games.pgn"]) {
  test(`${file} opens with its players, rules, moves and comments`, async (t) => {
    const tab = await open(t, "#versus=person");
    const games = released(file).split(/(?=\[Event )/);
    await tab.page.click("#exchange");
    await tab.page.waitForSelector("dialog[open]");
    await tab.page.setInputFiles("#pgn-file", join(STORED, file));
    if (games.length > 1) {
      await eventually(() => tab.count("#pgn-games button"), games.length);
      await tab.page.click("#pgn-games button");
    }
    await tab.page.waitForSelector("#exchange-dialog", { state: "hidden" });
    assert.deepEqual(contentsOf((await tab.exported()).pgn), contentsOf(games[0]));
  });
}

test("the puzzles that were solved with the release are still solved", async (t) => {
  const tab = await open(t, "puzzles.html");
  const stored = '{"version":1,"solved":{"5b/6/6/2w3/6/6 w":"helped"},"game":"surakarta"}';
  await tab.page.evaluate((text) => localStorage.setItem("qirkat-puzzles", text), stored);
  await tab.visit("puzzles.html?again");
  await tab.shows("#headline", "A loop");
  await tab.shows("#puzzle-list .helped", "A step");
});
