import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fixture } from "./fixture.js";
import { CHAIN, LOOP, at } from "./positions.js";
import { eventually } from "./support.js";

const { open } = fixture();

const MARKUP = "<img src=x onerror=alert(1)>";
const PGN = `[White "${MARKUP}"]\n[Black "Bea"]\n[Termination "time"]\n\n1. c2c3 {${MARKUP}} c4c2 0-1\n`;

test("analysis has lines with arrows, a bar and a graph", async (t) => {
  const tab = await open(t, "#game=surakarta&mode=analyse&moves=a2a3-f5f4-b2b3-e5e4");
  await eventually(() => Promise.all([tab.count("#lines b"), tab.count(".arrow")]), [3, 3]);
  await tab.page.selectOption("#line-count", "5");
  await eventually(() => Promise.all([tab.count("#lines b"), tab.count(".arrow")]), [5, 5]);
  await eventually(() => tab.page.getAttribute("#graph", "data-scored"), "5");
  await tab.page.uncheck("#analysing");
  assert.equal(await tab.count(".arrow"), 0);
  await tab.page.reload();
  await tab.shows("#progress", "Engine off");
  await tab.page.click("#graph", { position: { x: 18, y: 20 } });
  await tab.shows("[aria-current]", "a2a3");
});

test("a forced win fills the bar, and a click on its line plays it", async (t) => {
  const tab = await open(t, at("5/5/5/1w3/b4 b", "&mode=analyse"));
  await tab.shows("#score", "#−1");
  assert.equal(await tab.page.getAttribute("#bar", "aria-valuenow"), "0");
  await tab.page.click("#lines button");
  await tab.shows("#headline", "Black wins");
  assert.deepEqual(await tab.moves(), ["a1c3"]);
});

test("variations, the place in them and every setting outlast a reload", async (t) => {
  const tab = await open(t, "#game=surakarta&QuietLimit=30&mode=analyse&level=9&flipped=1&moves=a2a3-f5f4-b2b3");
  await tab.page.getByRole("button", { name: "a2a3", exact: true }).click();
  await tab.shows("[aria-current]", "a2a3");
  await tab.play("e5e4", "c2c3", "a5a4");
  await tab.page.keyboard.press("ArrowLeft");
  await tab.shows("[aria-current]", "c2c3");
  const view = () =>
    Promise.all([tab.fen(), tab.page.innerText("#moves"), tab.page.innerText("#far-player"), tab.centreOf("a1")]);
  const before = await view();
  assert.match(tab.page.url(), /QuietLimit=30.*moves=a2a3-f5f4\(e5e4-c2c3-a5a4\)b2b3$/);
  await tab.page.reload();
  await eventually(view, before);
  await tab.page.click("#promote");
  assert.deepEqual(await tab.moves(), ["a2a3", "e5e4", "f5f4", "b2b3", "c2c3", "a5a4"]);
  await tab.page.click("#cut");
  await tab.shows("[aria-current]", "e5e4");
  await tab.page.keyboard.press("ArrowDown");
  await tab.shows("[aria-current]", "f5f4");
  assert.deepEqual(await tab.moves(), ["a2a3", "e5e4", "f5f4", "b2b3"]);
});

test("an address that holds no game is explained and kept", async (t) => {
  const tab = await open(t, "#moves=c2c3-a1a5");
  await tab.shows("#notice", /holds no game: illegal move 'a1a5'/);
  assert.match(tab.page.url(), /a1a5$/);
  const complaints = { "moves=)": /bracket/, "v=2": /another version/, "TablePath=x": /unknown option/ };
  for (const [fields, complaint] of Object.entries(complaints)) {
    await tab.page.evaluate((hash) => (location.hash = hash), fields);
    await tab.shows("#notice", complaint);
  }
});

test("the editor sets up a position, and Back returns to the game before", async (t) => {
  const tab = await open(t, at(CHAIN));
  await tab.page.click("#edit");
  await tab.page.click("#editor-clear");
  await tab.page.click("#editor-analyse");
  await tab.shows("#notice", /has no men/);
  await tab.tap("a1", "b1", "b1");
  await tab.page.check("#black-brush");
  await tab.tap("c3", "d4");
  await tab.drag("c3", "e2");
  await tab.page.check("#eraser");
  await tab.tap("d4");
  await tab.page.selectOption("#editor-turn", "black");
  await tab.page.click("#editor-play");
  await eventually(tab.fen, "5/5/5/4b/w4 b 0 1");
  await tab.play("e2e3");
  await tab.page.goBack();
  await eventually(tab.fen, CHAIN);
});

test("a FEN brings its board with it, and a bad one is explained", async (t) => {
  const tab = await open(t);
  await tab.load("fen", "5/5/5/5/q4 w");
  await tab.shows("dialog[open] .problem", /Bad FEN: rank 'q4'/);
  await tab.load("fen", ` ${LOOP} `);
  await eventually(tab.fen, LOOP);
  await tab.shows("#game-title", "Surakarta");
});

test("names and comments from PGN stay text, outlast a reload and are written out again", async (t) => {
  const tab = await open(t);
  await tab.load("pgn", PGN);
  await tab.shows(".comment", MARKUP);
  await tab.page.reload();
  await tab.shows(".comment", MARKUP);
  await tab.shows("#near-player .name", MARKUP);
  assert.equal(await tab.count("main img"), 0);
  await tab.page.keyboard.press("End");
  await tab.shows("#headline", "Black wins");
  await tab.page.click("#exchange");
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.page.click("#pgn-save")]);
  const saved = readFileSync(await download.path(), "utf8");
  for (const line of PGN.split("\n").slice(0, 3)) assert.ok(saved.includes(line), line);
  assert.match(saved, /1\. c2c3 \{<img src=x onerror=alert\(1\)>\}.* c4c2 0-1/);
});

test("a file of several games offers a choice, and one that is too large is refused", async (t) => {
  const tab = await open(t);
  const choose = (text) =>
    tab.page.setInputFiles("#pgn-file", { name: "a.pgn", mimeType: "text/plain", buffer: Buffer.from(text) });
  await tab.page.click("#exchange");
  await tab.page.waitForSelector("dialog[open]");
  await choose(" ".repeat(2 ** 20 + 1));
  await tab.shows("dialog[open] .problem", /over 1 MiB/);
  await choose(`\ufeff${PGN}\n1. a1a5 *\n[Variant "surakarta"]\n1. a2a3 *`.replaceAll("\n", "\r\n"));
  await tab.shows("dialog[open] .problem", /Line 7: illegal move/);
  assert.equal(await tab.count("#pgn-games button"), 2);
  await tab.page.click("#pgn-games li:last-child button");
  await eventually(() => tab.moves(), ["a2a3"]);
});
