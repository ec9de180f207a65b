// Checks that a view fits its screen and breaks no rule of axe-core.

import assert from "node:assert/strict";
import axe from "axe-core";

/** Runs in the page. The controls that are cut off at a side, or too narrow for their words, and a board out of sight. */
function misfits() {
  const scope = document.querySelector("dialog[open]") ?? document;
  const found = [
    ...scope.querySelectorAll("a:not(.scroller *), button:not(#lines *), input, select, textarea, #board"),
  ].filter((one) => {
    const [box, frame] = [one, one.closest(".panel, dialog") ?? document.body].map((each) =>
      each.getBoundingClientRect(),
    );
    const isCut = box.left < Math.max(frame.left, 0) - 1 || box.right > Math.min(frame.right, innerWidth) + 1;
    const isSqueezed = one.tagName === "BUTTON" && one.scrollWidth > one.clientWidth + 1;
    return box.width > 0 && (isCut || isSqueezed || (one.id === "board" && box.bottom + scrollY > innerHeight));
  });
  const sideways = document.documentElement.scrollWidth > document.body.clientWidth ? ["the page"] : [];
  return [...found.map((one) => one.id || one.textContent), ...sideways];
}

export async function check({ page }, view) {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })");
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} ${target} ${failureSummary}`),
  );
  assert.deepEqual([...faults, ...(await page.evaluate(misfits))], [], view);
}
