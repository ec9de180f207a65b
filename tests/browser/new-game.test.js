import assert from "node:assert/strict";
import { test } from "node:test";
import { fixture } from "./fixture.js";
import { at } from "./positions.js";
import { eventually } from "./support.js";

const { open } = fixture();

const start = (tab) => tab.page.getByRole("button", { name: "Start", exact: true }).click();

test("a coin is tossed for each new game, and the address keeps the side that it gave", async (t) => {
  const tab = await open(t);
  await tab.page.evaluate(() => {
    const tosses = [0.9, 0.1];
    Math.random = () => tosses.shift();
  });
  await tab.page.click("#new-game");
  await tab.page.selectOption("#new-side", "random");
  await start(tab);
  await tab.shows("#notice", "The coin gives you White.");
  await tab.shows("#headline", "Your move");

  await tab.page.click("#new-game");
  await start(tab);
  await tab.shows("#notice", "The coin gives you Black.");
  await eventually(async () => (await tab.moves()).length, 1);
  await tab.page.reload();
  await tab.shows("#near-player .name", "You");
  assert.equal(await tab.page.inputValue("#side"), "black");
});

test("two people have no side to choose", async (t) => {
  const tab = await open(t, "#versus=person");
  await tab.page.click("#new-game");
  await tab.page.waitForSelector("dialog[open]");
  assert.equal(await tab.page.isVisible("#new-side"), false);
});

test("one dialog holds the game, the opponent, its level, the side and the clock", async (t) => {
  const tab = await open(t, "#versus=person");
  await tab.page.click("#new-game");
  await tab.page.check("[name=game][value=surakarta]");
  const choices = { opponent: "Qirkat", level: "For a child (−1)", clock: "5 minutes each", increment: "3 seconds" };
  for (const [name, label] of Object.entries(choices)) await tab.page.selectOption(`#new-${name}`, { label });
  await start(tab);
  await tab.shows("#far-player .name", "Qirkat, level -1");
  await tab.page.reload();
  await tab.shows("#white-clock", "5:00");
  assert.match(tab.page.url(), /game=surakarta&level=-1&clock=300&increment=3$/);
  await tab.play("a2a3");
  await eventually(async () => (await tab.moves()).length, 2);
  assert.match((await tab.exported()).pgn, /\[TimeControl "300\+3"\]/);
});

test("the rule on walled-in men is offered, stated and kept in the address", async (t) => {
  const tab = await open(t);
  await tab.page.click("#show-rules");
  await tab.shows("#rules", /has no move, the game is drawn\. If a position/);
  await tab.page.keyboard.press("Escape");
  await tab.page.click("#new-game");
  await tab.page.click("#rule-details summary");
  await tab.page.getByLabel("Walled-in men").selectOption("Yes");
  await start(tab);
  await eventually(() => tab.page.url(), /&WalledIn=true/);
  await tab.page.reload();
  await tab.shows("#game-title", /rules changed/);
  await tab.page.click("#show-rules");
  await tab.shows("#rules", /drawn once some men are walled in/);
});

test("walling a man in ends the game, and the page says why", async (t) => {
  const tab = await open(t, at("5b/6/6/6/ww4/b1w3 w", "&game=surakarta&WalledIn=true"));
  await tab.play("c1b1");
  await tab.shows("#headline", "A draw");
  await tab.shows("#detail", /^Some men are walled in/);
});
