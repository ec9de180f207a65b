// Every view fits each size of screen, breaks no rule of axe-core, and takes touches.

import { test } from "node:test";
import { check } from "./fit.js";
import { fixture } from "./fixture.js";
import { LOOP } from "./positions.js";
import { eventually } from "./support.js";

const { open } = fixture();

const TOUCH = { hasTouch: true, isMobile: true };
const SCREENS = {
  "a phone 320 px wide": { viewport: { width: 320, height: 568 }, ...TOUCH },
  "a phone on its side": { viewport: { width: 568, height: 320 }, ...TOUCH, colorScheme: "dark" },
  "1366 by 650": { viewport: { width: 1366, height: 650 }, hasTouch: true },
};
const REVIEWED = `[WhiteAccuracy "40"] [BlackAccuracy "90"] [DecidingMove "1. c2c3"] [White "${"A long name ".repeat(5)}"]
  {Words.} 1. c2c3 $4 {+0.25/3 More words.} (1. b2c3 $2) c4c2 $6 {-1.00/3} 0-1`;

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`it fits ${screen}`, async (t) => {
    const tab = await open(
      t,
      `#game=surakarta&versus=person&clock=600&lines=0&fen=${LOOP.replaceAll(" ", "+")}`,
      options,
    );
    for (const point of ["c1", "a3"]) await tab.page.touchscreen.tap(...(await tab.centreOf(point)));
    await eventually(tab.moves, ["c1a3"]);
    await tab.page.tap("#resign");
    await check(tab, "a question");
    await tab.press("Black resigns");
    await tab.shows("#headline", "White wins");
    await check(tab, "a finished game");
    await tab.loadGame(`[Variant "alquerque"] ${REVIEWED}`);
    await tab.page.tap("[data-move=c2c3]");
    await tab.page.tap("#analysing");
    await tab.page.waitForSelector("#lines b");
    await check(tab, "a review");
    await tab.page.tap("#analysing");
    await tab.page.evaluate(() => (location.hash = "game=alquerque-bell&mode=analyse&lines=0&threat=1"));
    await tab.shows("#threat-words", /would/);
    await tab.page.waitForSelector("#book-moves button");
    await check(tab, "the book and a threat");
    for (const opener of ["#new-game", "#exchange", "#annotate", "#show-rules", "#edit"]) {
      await tab.page.tap(opener);
      await tab.page.waitForSelector("dialog[open], [data-mode=edit]");
      await check(tab, opener);
      await tab.page.keyboard.press("Escape");
    }
    await tab.page.getByRole("link", { name: "Puzzles" }).tap();
    await tab.shows("#headline", "A step");
    await check(tab, "the puzzles");
  });
}

test("the focus has a place after each dialog, also when its opener has gone", async (t) => {
  const tab = await open(t, "#versus=person&moves=c2c3&result=1-0");
  const focused = () => tab.page.evaluate(() => document.activeElement.id);
  await tab.page.keyboard.press("r");
  await tab.page.waitForSelector("dialog[open]");
  await tab.page.keyboard.press("Escape");
  await eventually(focused, "show-rules");
  await tab.press("Play again");
  await tab.press("Start");
  await eventually(focused, "new-game");
});
