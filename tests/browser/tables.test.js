import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { fixture } from "./fixture.js";
import { at } from "./positions.js";
import { QIRKAT, eventually } from "./support.js";

const TABLES = join(import.meta.dirname, "../release/stored/tables");
const { open } = fixture(() => ["--tables", TABLES]);

test("tables mark each move in analysis, and not in play", async (t) => {
  const tab = await open(t, at("5/5/2b2/5/w4 w", "&mode=analyse&lines=0"));
  await tab.shows("#values .loss + dd", /a1b2/);
  assert.equal(await tab.count("#values button"), 3);
  await tab.tap("a1");
  assert.deepEqual(await tab.pointsOf(".value"), ["a2", "b1", "b2"]);
  await tab.shows(".value[data-point=b2]", "L");
  await tab.page.click("#values >> text=a1b2");
  await tab.shows("#values", "Wonc3a1 in 1");
  await tab.page.click("#play-tab");
  await tab.tap("c3");
  await eventually(() => tab.pointsOf(".target"), ["a1"]);
  assert.equal(await tab.count(".value"), 0);
});

test("every move is listed best first as `tables probe` lists it, and never under another position", async (t) => {
  const [fen, shuffle] = ["1w1w1/2b2/5/5/5 w", ["b5a5", "c4c3", "a5b5", "c3c4"]];
  const probed = (moves) => {
    const words = ["tables", "probe", "--game", "alquerque", "--dir", TABLES, fen, `--moves=${moves.join(" ")}`];
    return execFileSync(QIRKAT, words, { encoding: "utf8" }).match(/(?<=^move\t).*/gm);
  };
  const moves = [...shuffle, ...shuffle].slice(0, 7);
  const tab = await open(t, at(fen, `&mode=analyse&lines=0&at=0&moves=${moves.join("-")}`));
  const listed = () =>
    tab.page.$$eval("#values button", (all) => all.map((one) => `${one.firstChild.data}\t${one.dataset.verdict}`));
  await eventually(listed, probed([]));
  assert.match(probed([])[0], /\twin in 30$/);
  const held = await tab.hold("values");
  await tab.page.keyboard.press("End");
  const request = await held();
  assert.deepEqual(await listed(), []);
  await request.continue();
  await eventually(listed, probed(moves));
  assert.ok(probed(moves).includes("c3c4\tdraw"), "it repeats the position for the third time");
});
