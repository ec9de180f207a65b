// A half-made turn is part of the state, and the engine never moves for the person.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fixture } from "./fixture.js";
import { CHAIN, at } from "./positions.js";
import { eventually } from "./support.js";

const { open } = fixture();

const HUFFING = "#game=alquerque-bell&Huffing=true&versus=person&moves=";

test("a huff is kept through a flip and a typed move, and Take back cancels only the huff", async (t) => {
  const tab = await open(t, `${HUFFING}d3c3-d4d3`);
  const hasMan = async () => (await tab.pointsOf(".man")).includes("b3");
  await tab.tap("b3");
  await tab.press("Take back");
  await tab.shows("#notice", /half-made turn is cancelled/);
  assert.deepEqual([await hasMan(), await tab.moves()], [true, ["d3c3", "d4d3"]]);
  await tab.tap("b3");
  await tab.page.click("#flip");
  assert.equal(await hasMan(), false);
  await tab.type("d2d4");
  await eventually(tab.moves, ["d3c3", "d4d3", "xb3d2d4"]);
});

test("half a chain outlasts a hint that fits it, and its rest can be typed", async (t) => {
  const tab = await open(t, at(CHAIN));
  await tab.tap("a1", "c3");
  await tab.page.click("#flip");
  await tab.press("Hint");
  await tab.shows("#detail", "Hint: a1c3e5");
  assert.deepEqual(await tab.pointsOf(".man"), ["a5", "c3", "d4", "e1"]);
  await tab.type("c3e5");
  await eventually(tab.moves, ["a1c3e5"]);
});

test("a step in the middle of a chain is refused for what it is", async (t) => {
  const tab = await open(t, `${HUFFING}d3c3-b3d3-e3c3-b4b3-b2b4`);
  await tab.tap("b5", "b3", "b2");
  await tab.shows("#notice", /^A chain goes on only by jumping/);
});

test("after a choice in a menu the keys are the board's, and two people are White and Black", async (t) => {
  const tab = await open(t);
  await tab.play("c2c3");
  await eventually(tab.moves, ["c2c3", "c4c2"]);
  await tab.page.focus("#side");
  await tab.page.keyboard.press("ArrowLeft");
  await tab.shows("[aria-current]", "c2c3");
  await tab.page.keyboard.press("ArrowRight");
  await tab.shows("[aria-current]", "c4c2");
  assert.equal(await tab.page.inputValue("#side"), "white");
  await tab.page.click("#headline");
  await tab.page.focus("#opponent");
  await tab.page.selectOption("#opponent", "person");
  assert.equal(await tab.count("select:focus"), 0);
  assert.deepEqual(await tab.page.locator(".player .name").allTextContents(), ["Black", "White"]);
});

test("a move that the engine is choosing is dropped if the person takes its side", async (t) => {
  const tab = await open(t);
  await tab.page.evaluate(() => {
    const [headline, side] = ["#headline", "#side"].map((id) => document.querySelector(id));
    const takeOver = () => Object.assign(side, { value: "black" }).dispatchEvent(new Event("change"));
    new MutationObserver(() => headline.textContent === "Qirkat is thinking…" && takeOver()).observe(headline, {
      childList: true,
    });
  });
  await tab.play("c2c3");
  await tab.press("Hint");
  await tab.shows("#detail", "Hint: c4c2");
  assert.deepEqual(await tab.moves(), ["c2c3"]);
});
