// The list of moves, with variations and comments.

import { button, html, byId } from "../dom.js";
import { scoreText } from "../format.js";
import { GLYPHS, faultOf, recordedScore, signOf } from "../game/annotations.js";
import { Ply } from "../game/tree.js";

/** @import { Store } from "../game/store.js" */

/** Variations within this many others are not indented further. */
const DEEPEST_INDENT = 8;
/** It tells the next review which lines to replace, and tells a reader nothing. */
const REVIEWS_MARK = "The review's line.";

/** @param {Store} store */
export function listMoves(store) {
  const list = byId("moves");
  /** @type {Map<Ply, HTMLElement>} */
  let buttons = new Map();
  /** What the list was made from. @type {unknown[]} */
  let listed = [];
  // Not scrollIntoView, which on a phone would scroll the board out of sight.
  const centre = () => {
    const current = buttons.get(store.ply);
    list.scrollTop = current ? current.offsetTop - (list.clientHeight - current.offsetHeight) / 2 : 0;
  };
  // What stands above and below the list may take its room later.
  new ResizeObserver(centre).observe(list);
  store.subscribe(() => {
    if (listed[0] !== store.tree || listed[1] !== store.revision) {
      listed = [store.tree, store.revision];
      buttons = fill(list, store, [...store.tree.written()].slice(1));
    }
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    buttons.get(store.ply)?.setAttribute("aria-current", "step");
    centre();
  });
}

/**
 * The main line fills a grid of number, White and Black. Variations and long comments cut across it.
 * @param {HTMLElement} list
 * @param {Store} store
 * @param {(Ply | string)[]} written
 */
function fill(list, store, written) {
  const { tree } = store;
  /** @type {Map<Ply, HTMLElement>} */
  const buttons = new Map();
  /** The list, then each variation that is open. */
  const nest = [list];
  /** What is said after each of those variations. @type {string[]} */
  const afterwords = [];
  let needsNumber = true;
  /** @param {HTMLElement} home @param {string} text */
  const comment = (home, text) => {
    if (!text || text === REVIEWS_MARK) return;
    home.append(html("p", { class: "comment", dir: "auto" }, text));
    needsNumber = true;
  };
  list.replaceChildren();
  comment(list, tree.root.comment);
  for (const item of written) {
    const home = nest[nest.length - 1];
    if (!(item instanceof Ply)) {
      const outer = nest[Math.min(nest.length - 1, DEEPEST_INDENT)];
      if (item === "(") nest.push(outer.appendChild(html("div", { class: "variation" })));
      else nest.pop();
      if (item === ")") comment(nest[nest.length - 1], afterwords.pop() ?? "");
      needsNumber = true;
      continue;
    }
    const { number, mover } = tree.turnAt(item.depth);
    comment(home, item.preface);
    if (needsNumber || mover === "white") {
      home.append(html("span", { class: "number" }, home === list ? String(number) : tree.numberAt(item.depth)));
    }
    const attributes = { class: `move ${mover}`, tabindex: -1, "data-move": item.move };
    const move = button(tree.labelOf(item), () => store.go(item), attributes);
    buttons.set(item, home.appendChild(move));
    for (const glyph of item.glyphs) {
      move.append(
        html("b", { class: `glyph ${faultOf(item) ?? ""}`, title: GLYPHS.get(glyph)?.[1] ?? null }, signOf(glyph)),
      );
    }
    // An engine's score fits beside the move.
    const [{ remark }, score] = [item, recordedScore(tree, item)];
    if (remark) move.append(html("small", {}, score === null ? remark : scoreText(score)));
    needsNumber = false;
    comment(home, item.comment);
    if (item.siblings[0] === item) comment(home, item.afterword);
    else afterwords.push(item.afterword);
  }
  comment(list, tree.root.afterword);
  return buttons;
}
