// Clocks, resigning and draws, and the words for how a game ended.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fixture } from "./fixture.js";
import { at } from "./positions.js";

const { open } = fixture();

test("clocks start with the first move, earn their increment, outlast a reload and end the game", async (t) => {
  const tab = await open(t, "#game=surakarta&versus=person&clock=60&increment=2", {});
  const pass = await tab.freezeTime();
  await pass(100);
  await tab.play("a2a3");
  await pass(15);
  await tab.shows("#black-clock", "0:45");
  await tab.page.reload();
  await tab.shows("#black-clock", "0:45");
  await tab.shows("#white-clock", "1:02");
  await pass(45);
  await tab.shows("#detail", "Black ran out of time.");
  assert.match((await tab.exported()).pgn, /"1-0".*"time forfeit"/s);
});

test("a player resigns, thinks better of it, and agrees a draw", async (t) => {
  const tab = await open(t, "#versus=person&moves=c2c3");
  await tab.press("Resign");
  await tab.shows("#headline", "Does Black resign?");
  await tab.press("Black resigns");
  await tab.shows("#status", /White wins.*Black resigned/s);
  await tab.press("Undo");
  await tab.press("Offer draw");
  await tab.press("Decline");
  await tab.shows("#headline", "Black to move");
  await tab.press("Offer draw");
  await tab.press("Accept");
  await tab.shows("#detail", "The players agreed to it.");
  assert.equal((await tab.exported()).movetext, "1. c2c3 1/2-1/2");
});

test("the engine takes a draw only when it has nothing better", async (t) => {
  const [ahead, behind] = ["bbbbb/bbbbb/5/5/w4+w", "b4/5/5/wwwww/wwwww+w"];
  const tab = await open(t, `#fen=${ahead}`);
  await tab.press("Offer draw");
  await tab.shows("#notice", "Qirkat declines the draw.");
  await tab.page.evaluate((hash) => (location.hash = hash), `fen=${behind}`);
  await tab.shows("#near-player .count", /10 men/);
  await tab.press("Offer draw");
  await tab.shows("#headline", "A draw");
});

test("an ending by the count gives the count", async (t) => {
  const tab = await open(t, at("b5/6/6/6/6/w4w w", "&game=surakarta&QuietLimit=2&moves=a1a2-a6a5"));
  await tab.shows("#headline", "White wins");
  await tab.shows("#detail", /^2 turns have passed without a capture, so the men are counted: White has 2 and Black 1/);
});
