// The Review button, its progress, and the summary of a game that has been reviewed.

import { button, byId, html, onClick } from "../dom.js";
import { capitalise } from "../format.js";
import { FAULTS, GLYPHS, faultOf, signOf } from "../game/annotations.js";
import { decidingPly, runReviews } from "../game/review.js";

/** @import { Store } from "../game/store.js" */

/** @param {Store} store */
export function setUpReview(store) {
  const summary = byId("review-summary");
  const bar = html("progress", { value: 0, "aria-label": "The review's progress" });
  const progress = html(
    "div",
    { class: "row" },
    "Reviewing",
    bar,
    button("Stop", () => store.stopReview()),
  );
  const control = onClick("review", () => store.startReview());
  runReviews(store, (share) => (bar.value = share));

  store.subscribe(() => {
    control.ariaDisabled = String(!store.tree.root.end.parent);
    if (store.review) return progress.isConnected || summary.replaceChildren(progress);
    bar.value = 0;
    const focused = [...summary.querySelectorAll("button")].findIndex((one) => one === document.activeElement);
    summary.replaceChildren(...rowsOf(store));
    summary.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
  });
}

/** They are read from the game's tags and glyphs, so a reviewed game that is loaded has them too. @param {Store} store */
function rowsOf(store) {
  const { tree } = store;
  const rows = /** @type {const} */ (["white", "black"]).flatMap((side) => {
    const accuracy = tree.tag(`${side}Accuracy`);
    if (accuracy === undefined) return [];
    const counts = FAULTS.map((glyph) => {
      const fault = GLYPHS.get(glyph)?.[1];
      const plies = tree.root.end.path.filter((ply) => tree.turnAt(ply.depth).mover === side && faultOf(ply) === fault);
      const next = () => store.go(plies.find(({ depth }) => depth > store.ply.depth) ?? plies[0]);
      const title = `${capitalise(side)}'s next ${fault}, of ${plies.length}`;
      return button(`${plies.length} ${signOf(glyph)}`, next, {
        class: plies.length > 0 ? `glyph ${fault}` : null,
        title,
      });
    });
    return html("div", { class: "row" }, html("span", {}, `${capitalise(side)}: accuracy ${accuracy}%`), ...counts);
  });
  const deciding = decidingPly(tree);
  if (!deciding) return rows;
  const move = button(`${tree.numberAt(deciding.depth)} ${tree.labelOf(deciding)}`, () => store.go(deciding));
  return [...rows, html("div", { class: "row" }, html("span", {}, "The move that decided the game"), move)];
}
