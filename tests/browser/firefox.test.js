// One visit in Firefox, to all that a browser may do in its own way.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fixture } from "./fixture.js";
import { eventually } from "./support.js";

const { open } = fixture(undefined, "firefox");

test("Firefox plays, reviews, saves and solves", async (t) => {
  const tab = await open(t, "#fen=5/2b2/5/5/w4+w&lines=0&clock=600&moves=a1a2-c4c3", { reducedMotion: undefined });
  await tab.drag("a2", "b2");
  await tab.shows("#headline", "Black wins");
  await tab.page.click("#status-actions .primary");
  await tab.shows("#headline", "2. a2b2 is a blunder");
  await tab.page.reload();
  await tab.shows(".comment", /^Blunder/);
  await tab.page.focus("#line-count");
  await tab.page.keyboard.press("ArrowLeft");
  await tab.shows("[aria-current]", "c4c3");
  assert.equal(await tab.page.inputValue("#line-count"), "3");
  assert.match((await tab.exported()).movetext, /a2b2 \$4/);
  await eventually(() => tab.page.evaluate(() => document.activeElement.id), "exchange");
  await tab.page.click("a[href='puzzles.html']");
  await tab.shows("#headline", "A step");
  await tab.play("b2c3");
  await tab.shows("#headline", "That's it");
});
