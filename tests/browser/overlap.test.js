// Actions that overlap, with the server's replies held back or never given.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fixture } from "./fixture.js";
import { BLUNDERED } from "./positions.js";
import { eventually, startServer } from "./support.js";

const { open } = fixture();

test("a move that Back overtakes stays in its own game, and both games outlast a reload", async (t) => {
  const tab = await open(t, "#game=surakarta&versus=person");
  await tab.play("a2a3", "f5f4");
  await tab.page.click("#new-game");
  await tab.press("Start");
  await eventually(tab.moves, []);
  const held = await tab.hold("state", "c2c3");
  await tab.tap("c2", "c3");
  const reply = await held();
  await tab.page.goBack();
  await Promise.all([tab.page.waitForEvent("requestfinished"), reply.continue()]);
  await eventually(tab.moves, ["a2a3", "f5f4"]);
  await tab.page.reload();
  await eventually(tab.moves, ["a2a3", "f5f4"]);
  await tab.page.goForward();
  await eventually(tab.moves, ["c2c3"]);
});

test("a review that ends keeps the comment that is being typed, and the position that is being set up", async (t) => {
  const tab = await open(t, BLUNDERED);
  let held = await tab.hold("review");
  await tab.press("Review");
  await tab.page.click("[data-move=a2b2]");
  await tab.press("Comment");
  await tab.page.fill("#comment-text", "I knew");
  await (await held()).continue();
  await eventually(() => tab.page.inputValue("#comment-text"), /^I knew Blunder: /);
  await tab.press("Save");
  await tab.shows("#moves > .comment", /^I knew Blunder: /);

  await tab.press("Undo");
  await tab.shows("#moves > .comment", "I knew");
  held = await tab.hold("review");
  await tab.press("Review");
  await tab.press("Set up");
  await tab.tap("e5");
  await (await held()).continue();
  await tab.shows("#review-summary", /accuracy/);
  assert.deepEqual([await tab.page.isVisible("#editor-fen"), await tab.pointsOf(".man")], [true, ["b2", "c3", "e5"]]);
});

test("a draw that is offered just after a move gets its true answer, with a sign of thought", async (t) => {
  const tab = await open(t, "#fen=b4/5/5/ww3/wwwww+w");
  const [moved, offered] = [await tab.hold("state", "e1e2"), await tab.hold("offer-draw")];
  await tab.tap("e1", "e2");
  await tab.press("Offer draw");
  await (await moved()).continue();
  const offer = await offered();
  await tab.shows("#headline", "Qirkat is thinking about the draw…");
  await offer.continue();
  await tab.shows("#headline", "A draw");
  assert.deepEqual(await tab.moves(), ["e1e2"]);
});

test("the clocks wait while the server is stopped, and the game goes on when it is back", async (t) => {
  const first = await startServer();
  t.after(first.stop);
  const tab = await open(t, "#clock=60&moves=c2c3-c4c2", {}, first);
  const pass = await tab.freezeTime();
  await first.stop();
  await tab.shows("#notice", /does not answer.*The clocks wait/);
  await pass(100);
  await tab.tap("c1", "c3");
  await pass(100);
  await sleep(300);
  const clocks = () => tab.page.locator(".clock").allTextContents();
  const [black, white] = await clocks();
  assert.deepEqual([await tab.page.textContent("#headline"), black], ["Waiting for the server", "1:00"]);
  const second = await startServer("--port", new URL(first.address).port);
  t.after(second.stop);
  await eventually(async () => (await tab.moves()).length, 4);
  assert.deepEqual([await clocks(), await tab.page.textContent("#notice")], [[black, white], ""]);
});
