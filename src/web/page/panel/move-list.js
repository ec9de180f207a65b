// The list of moves, with variations and comments.

import { button, html, byId } from "../dom.js";
import { Ply } from "../game/tree.js";

/** @import { Session } from "../game/session.js" */

/** @param {Session} session */
export function listMoves(session) {
  const list = byId("moves");
  /** @type {Map<Ply, HTMLElement>} */
  let buttons = new Map();
  /** @type {(Ply | string)[]} */
  let listed = [];
  session.subscribe(() => {
    const written = [...session.tree.written()];
    if (written.length !== listed.length || written.some((item, index) => item !== listed[index])) {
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
  list.replaceChildren();
  for (const item of written) {
    const home = nest[nest.length - 1];
    if (!(item instanceof Ply)) {
      if (item === "(") nest.push(home.appendChild(html("div", { class: "variation" })));
      else nest.pop();
      needsNumber = true;
      continue;
    }
    const { number, mover } = tree.turnAt(item.depth);
    if (needsNumber || mover === "white") {
      home.append(html("span", { class: "number" }, home === list ? String(number) : tree.numberAt(item.depth)));
    }
    const move = button(item.move, () => session.go(item), { class: `move ${mover}`, tabindex: -1 });
    buttons.set(item, home.appendChild(move));
    // An engine's score and time fit beside the move.
    const isBrief = /^(book|[-+]?M?[\d./]+( [\d.]+s)?)$/.test(item.comment);
    needsNumber = item.comment !== "" && !isBrief;
    if (isBrief) move.append(html("small", { title: item.comment }, item.comment.split(" ")[0]));
    if (needsNumber) home.append(html("p", { class: "comment", dir: "auto" }, item.comment));
  }
  return buttons;
}
