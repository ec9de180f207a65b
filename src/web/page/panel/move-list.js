// The list of moves, with variations and comments.

import { button, html, byId } from "../dom.js";
import { scoreText } from "../format.js";
import { GLYPHS, faultOf, partsOf, recordedScore, signOf } from "../game/annotations.js";
import { Ply } from "../game/tree.js";

/** @import { Session } from "../game/session.js" */

/** Variations within this many others are not indented further. */
const DEEPEST_INDENT = 8;

/** @param {Session} session */
export function listMoves(session) {
  const list = byId("moves");
  /** @type {Map<Ply, HTMLElement>} */
  let buttons = new Map();
  /** @type {(Ply | string)[]} */
  let listed = [];
  session.subscribe((change) => {
    const written = [...session.tree.written()];
    const isSame = written.length === listed.length && written.every((item, index) => item === listed[index]);
    if (!isSame || change === "adjusted") {
      listed = written;
      buttons = fill(list, session, written.slice(1));
    }
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = buttons.get(session.ply);
    current?.setAttribute("aria-current", "step");
    // Not scrollIntoView, which on a phone would scroll the board out of sight.
    list.scrollTop = current ? current.offsetTop - (list.clientHeight - current.offsetHeight) / 2 : 0;
  });
}

/**
 * The main line fills a grid of number, White and Black. Variations and long comments cut across it.
 * @param {HTMLElement} list
 * @param {Session} session
 * @param {(Ply | string)[]} written
 */
function fill(list, session, written) {
  const { tree } = session;
  /** @type {Map<Ply, HTMLElement>} */
  const buttons = new Map();
  /** The list, then each variation that is open. */
  const nest = [list];
  let needsNumber = true;
  /** @param {HTMLElement} home @param {string} text */
  const comment = (home, text) => {
    if (!text) return;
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
      needsNumber = true;
      continue;
    }
    const { number, mover } = tree.turnAt(item.depth);
    comment(home, item.preface);
    if (needsNumber || mover === "white") {
      home.append(html("span", { class: "number" }, home === list ? String(number) : tree.numberAt(item.depth)));
    }
    const attributes = { class: `move ${mover}`, tabindex: -1, "data-move": item.move };
    const move = button(tree.labelOf(item), () => session.go(item), attributes);
    buttons.set(item, home.appendChild(move));
    for (const glyph of item.glyphs) {
      move.append(
        html("b", { class: `glyph ${faultOf(item) ?? ""}`, title: GLYPHS.get(glyph)?.[1] ?? null }, signOf(glyph)),
      );
    }
    // An engine's score fits beside the move.
    const [{ remark, words }, score] = [partsOf(item), recordedScore(tree, item)];
    if (remark) move.append(html("small", {}, score === null ? remark : scoreText(score)));
    needsNumber = false;
    comment(home, words);
  }
  return buttons;
}
