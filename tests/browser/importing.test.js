// Games as people and other programs write them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fixture } from "./fixture.js";
import { eventually } from "./support.js";

const { open } = fixture();

const trial = (game, ...moves) =>
  [
    `game=/lud/board/war/${game}.lud`,
    "START GAME OPTIONS",
    "END GAME OPTIONS",
    ...moves.map(([from, to], ply) => {
      const action = `Move:from=${from},to=${to},decision=true`;
      return `Move=[Move:mover=${1 + (ply % 2)},from=${from},to=${to},actions=[${action}]]`;
    }),
  ].join("\n");

const paste = (tab, text) => tab.load("pgn", text);

async function choose(tab, buffer) {
  await tab.page.click("#exchange");
  await tab.page.waitForSelector("dialog[open]");
  await tab.page.setInputFiles("#pgn-file", { name: "game.txt", mimeType: "text/plain", buffer });
}

test("a file opens in UTF-16, and in Latin-1 once that is chosen", async (t) => {
  const tab = await open(t, "#lines=0");
  await choose(tab, Buffer.from('[White "Müller"]\r\n\r\n1. c2c3 {très bien} c4c2 *\r\n', "latin1"));
  await tab.shows("dialog[open] .problem", /^game.txt, line 1: the text is not in UTF-8/);
  await tab.page.selectOption("#pgn-encoding", "windows-1252");
  await eventually(tab.moves, ["c2c3", "c4c2"]);
  await tab.shows("#near-player .name", "Müller");
  await choose(tab, Buffer.from('\ufeff[White "Müller"]\r\n\r\n1) b2c3, d4b2 ½–½\r\n', "utf16le"));
  await eventually(tab.moves, ["b2c3", "d4b2"]);
  await tab.shows("#near-player .name", "Müller");
});

for (const [way, load] of Object.entries({ pasted: paste, opened: (tab, text) => choose(tab, Buffer.from(text)) })) {
  test(`a student's record is ${way} as Surakarta, with its ending`, async (t) => {
    const tab = await open(t, "#lines=0");
    await load(tab, "E2-D3 E5-D4 R#");
    await eventually(tab.moves, ["e2d3", "e5d4"]);
    await tab.shows("#game-title", "Surakarta");
    await tab.page.keyboard.press("End");
    await tab.shows("#headline", "Black wins");
    await tab.shows("#detail", "White resigned.");
  });

  test(`Ludii's trials are ${way}, with a word where its rules are not ours`, async (t) => {
    const tab = await open(t, "#lines=0");
    await load(tab, trial("Surakarta", [7, 13], [28, 21]));
    await eventually(tab.moves, ["b2b3", "e5d4"]);
    assert.equal(await tab.page.textContent("#notice"), "");
    await load(tab, trial("Alquerque", [7, 12]));
    await eventually(tab.moves, ["c2c3"]);
    await tab.shows("#notice", /Ludii/);
  });
}

test("what is unambiguous is read, and a refusal gives the true cause", async (t) => {
  const tab = await open(t, "#lines=0");
  await tab.loadGame("1. a2a3 f5f4 *");
  await tab.shows("#game-title", "Surakarta");
  await tab.shows("#notice", /no Variant tag is read as surakarta/);
  for (const [text, fen] of [
    ['[FEN "b4/5/5/5/w4 b"]', "b4/5/5/5/w4 b 0 1"],
    ["fen b5/6/6/6/6/w5 w", "b5/6/6/6/6/w5 w 0 1"],
  ]) {
    await tab.load("fen", text);
    await eventually(tab.fen, fen);
  }
  await tab.loadGame('[FEN "5/5/5/1b3/w4 w"] 1. a1c3 0-1');
  await tab.shows("#notice", /given as 0-1, but the board says 1-0/);
  assert.equal((await tab.exported()).movetext, "1. a1c3 1-0");
  await tab.load("pgn", '[FEN "b5/6/6/6/6/w5 w"] 1. a1a3 *');
  await tab.shows("dialog[open] .problem", /illegal move 'a1a3': a step goes to a neighbouring point/);
});
