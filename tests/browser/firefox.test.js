// One visit in Firefox, to what a browser may do in its own way. Puppeteer drives it, since Playwright needs a patched one.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { startBackEnd } from "./fixture.js";
import { eventually, pathOf } from "./support.js";

test("Firefox plays, reviews, saves and solves", async (t) => {
  const server = await startBackEnd();
  t.after(server.stop);
  const executablePath = process.env.FIREFOX ?? pathOf("firefox-esr");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 0 });
  t.after(() => browser.close());
  const [page] = await browser.pages();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  // Handles to elements go stale in Firefox after a reload, so none is kept.
  const textOf = (selector) => document.querySelector(selector).value || document.querySelector(selector).textContent;
  const shows = (selector, text) => eventually(() => page.evaluate(textOf, selector), text);
  const click = async (selector) => {
    const boxOf = (one) =>
      (document.querySelector(one) ?? document.querySelector("#board").shadowRoot.querySelector(one))
        .getBoundingClientRect()
        .toJSON();
    const box = await page.evaluate(boxOf, selector);
    await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  };
  const play = async (...points) => {
    for (const point of points) await click(`.point[data-point=${point}]`);
  };

  await page.goto(`${server.address}#fen=5/2b2/5/5/w4+w&lines=0&clock=600&moves=a1a2-c4c3`);
  await shows("#headline", "Your move");
  await play("a2", "b2");
  await shows("#headline", "Black wins");
  await click("#status-actions .primary");
  await shows("#headline", "2. a2b2 is a blunder");
  // The driver may take one of the page's own changes of address for the end of the reload.
  await page.evaluate(() => document.querySelector(".comment").remove());
  await page.reload();
  await shows(".comment", /^Blunder/);
  await page.evaluate(() => document.querySelector("#line-count").focus());
  await page.keyboard.press("ArrowLeft");
  await shows("[aria-current]", "c4c3");
  await shows("#line-count", "3");
  await click("#exchange");
  await shows("#pgn", /a2b2 \$4/);
  await page.goto(`${server.address}puzzles.html`);
  await shows("#headline", "A step");
  await play("b2", "c3");
  await shows("#headline", "That's it");
  assert.deepEqual(faults, []);
});
