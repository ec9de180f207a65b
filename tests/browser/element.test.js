// <qirkat-board> by itself, as another program's page uses it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fixture } from "./fixture.js";
import { CHAIN } from "./positions.js";

const { open } = fixture();

test("it takes a position, gives one move and then waits, and is styled from outside", async (t) => {
  const tab = await open(t, "#versus=person", {});
  await tab.page.evaluate(async (fen) => {
    const board = Object.assign(document.createElement("qirkat-board"), { id: "board" });
    board.position = await (await import("./backend.js")).callApi("state", { game: "alquerque", fen });
    board.arrows = ["a1c3e5", "no such move"];
    window.events = [];
    for (const name of ["move", "refuse"]) document.addEventListener(name, ({ detail }) => window.events.push(detail));
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("#board { width: 400px; --qirkat-line: rgb(1, 2, 3) } #board::part(body white) { fill: red }");
    document.adoptedStyleSheets = [sheet];
    document.body.replaceChildren(board);
  }, CHAIN);
  const style = (selector, name) => tab.page.$eval(selector, (one, key) => getComputedStyle(one)[key], name);
  assert.deepEqual(
    [await style(".line", "stroke"), await style(".body.white", "fill")],
    ["rgb(1, 2, 3)", "rgb(255, 0, 0)"],
  );
  assert.equal(await tab.count(".arrow"), 1);
  await tab.drag("e1", "e2");
  await tab.tap("a1", "c3", "e5", "e1", "e2");
  assert.deepEqual(await tab.page.evaluate("events"), [
    { reason: "the man on e1 cannot go to e2", move: "e1e2" },
    { move: "a1c3e5" },
  ]);
  await tab.page.$eval("#board", (board) => board.cancel());
  assert.deepEqual(await tab.pointsOf(".man"), ["a1", "a5", "b2", "d4", "e1"]);
});
