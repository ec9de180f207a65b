// The buttons that flip the board and go through the moves.

import { button, byId, svg } from "../dom.js";

/** @import { Store } from "../game/store.js" */

/** Each button's id, its words, its key, that key's sign, and its picture. */
const STEPS = [
  ["flip", "Flip the board", "f", "F", "M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4"],
  ["first", "To the start", "Home", "Home", "M7 6v12M17 6l-6 6 6 6"],
  ["previous", "One move back", "ArrowLeft", "←", "m15 6-6 6 6 6"],
  ["next", "One move on", "ArrowRight", "→", "m9 6 6 6-6 6"],
  ["last", "To the end", "End", "End", "M17 6v12M7 6l6 6-6 6"],
];

/** The button that each key presses. */
export const STEP_KEYS = new Map(STEPS.map(([id, , key]) => [key, id]));

/** @param {Store} store */
export function setUpSteps(store) {
  /** @type {Record<string, () => unknown>} */
  const actions = {
    flip: () => store.adjust({ flipped: !store.settings.flipped }),
    first: () => store.go(store.tree.root),
    previous: () => store.go(store.target.parent),
    next: () => store.go(store.target.children[0]),
    last: () => store.go(store.target.end),
  };
  const buttons = STEPS.map(([id, words, , sign, outline]) => {
    const control = button("", actions[id], { id, "aria-label": words, title: `${words} (${sign})` });
    control.append(svg("svg", { class: "icon", viewBox: "0 0 24 24" }, svg("path", { d: outline })));
    return control;
  });
  byId("steps").prepend(...buttons);
  store.subscribe(() => {
    // Not `disabled`, which would drop the focus and any key pressed before the next position has come.
    for (const id of ["first", "previous"]) byId(id).ariaDisabled = String(!store.ply.parent);
    for (const id of ["next", "last"]) byId(id).ariaDisabled = String(store.ply.children.length === 0);
  });
}
