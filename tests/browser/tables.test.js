import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fixture } from "./fixture.js";
import { at } from "./positions.js";
import { QIRKAT, eventually, newFolder } from "./support.js";

const { open } = fixture(() => {
  const tables = newFolder();
  execFileSync(QIRKAT, ["tables", "build", "--game", "alquerque", "--men", "2", "--dir", tables], { stdio: "pipe" });
  return ["--tables", tables];
});

test("tables mark each move in analysis, and not in play", async (t) => {
  const tab = await open(t, at("5/5/2b2/5/w4 w", "&mode=analyse&lines=0"));
  await tab.shows("#values .loss + dd", /a1b2/);
  assert.equal(await tab.count("#values button"), 3);
  await tab.tap("a1");
  assert.deepEqual(await tab.pointsOf(".value"), ["a2", "b1", "b2"]);
  await tab.shows(".value[data-point=b2]", "L");
  await tab.page.click("#values >> text=a1b2");
  await tab.shows("#values", "Wonc3a1");
  await tab.page.click("#play-tab");
  await tab.tap("c3");
  await eventually(() => tab.pointsOf(".target"), ["a1"]);
  assert.equal(await tab.count(".value"), 0);
});
