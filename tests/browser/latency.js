// Measures the time from a click to the frame that shows its move, with and without analysis.

import { Tab, startBrowser, startServer } from "./support.js";

const MOVES = ["a2a3", "a5a4", "b2b3", "b5b4", "e2e3", "e5e4", "f2f3", "f5f4"];
const ROUNDS = 6;

/** Runs in the page. Neither the man nor the list of moves waits for the server. */
function timeNextMove() {
  const drawn = (selector, start) =>
    new Promise((resolve) => {
      const watcher = new MutationObserver(() => {
        watcher.disconnect();
        // A task queued from a frame's callback runs once that frame is painted.
        requestAnimationFrame(() =>
          scheduler.postTask(() => resolve(performance.now() - start), { priority: "user-blocking" }),
        );
      });
      const element = document.querySelector(selector);
      watcher.observe(element.shadowRoot ?? element, { attributes: true, childList: true, subtree: true });
    });
  window.timing = new Promise((resolve) => {
    const onPress = ({ timeStamp }) => resolve(Promise.all([drawn("#board", timeStamp), drawn("#moves", timeStamp)]));
    addEventListener("pointerdown", onPress, { once: true, capture: true });
  });
}

async function measure(browser, server, mode) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const address = `#game=surakarta&versus=person&mode=${mode}`;
    const tab = await Tab.open(browser, server, address, { reducedMotion: "no-preference" });
    for (const move of MOVES) {
      await tab.tap(move.slice(0, 2));
      await tab.page.waitForTimeout(400);
      await tab.page.evaluate(timeNextMove);
      await tab.tap(move.slice(2));
      times.push(await tab.page.evaluate(() => window.timing));
    }
    await tab.close();
  }
  for (const [column, what] of ["board", "move list"].entries()) {
    const sorted = times.map((row) => row[column]).sort((one, other) => one - other);
    const [median, worst] = [sorted[sorted.length >> 1], sorted.at(-1)].map((time) => time.toFixed(0));
    console.log(`${mode}, ${what}: median ${median} ms, worst ${worst} ms of ${sorted.length} moves`);
  }
}

const [server, browser] = [await startServer(), await startBrowser()];
try {
  for (const mode of ["play", "analyse"]) await measure(browser, server, mode);
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
