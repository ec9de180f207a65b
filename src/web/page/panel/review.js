// The Review button, its progress, and the summary of a game that has been reviewed.

import { button, byId, html, onClick } from "../dom.js";
import { capitalise } from "../format.js";
import { FAULTS, GLYPHS, faultOf, signOf } from "../game/annotations.js";
import { Reviewer } from "../game/review.js";
import { showNews, showNotice } from "../notice.js";

/** @import { Session } from "../game/session.js" */
/** @import { Tree } from "../game/tree.js" */

/** @param {Session} session */
export function setUpReview(session) {
  const summary = byId("review-summary");
  /** @type {Reviewer | null} */
  let reviewer = null;

  const start = async () => {
    if (reviewer || !session.tree.root.end.parent) return;
    const mine = (reviewer = new Reviewer(session.tree, session.ourEngine));
    const bar = html("progress", { value: 0, "aria-label": "The review's progress" });
    const stop = button("Stop", () => session.adjust({ reviewing: false }));
    summary.replaceChildren(html("div", { class: "row" }, "Reviewing", bar, stop));
    session.adjust({ mode: "analyse", reviewing: true });
    try {
      const tree = await mine.run((share) => (bar.value = share));
      if (!tree) return;
      const worst = decidingPly(tree) ?? tree.root.end.path.find(faultOf);
      await session.open(tree, {}, worst ?? tree.root.end, "adjusted");
      if (!worst) showNews("The review finds no fault in this game");
    } catch (error) {
      if (reviewer !== mine) return;
      session.adjust({ reviewing: false });
      showNotice(error, start);
    }
  };
  const control = onClick("review", start);

  session.subscribe(() => {
    if (reviewer && session.settings.reviewing && reviewer.fits(session.tree)) return;
    reviewer?.stop();
    reviewer = null;
    if (session.settings.reviewing) queueMicrotask(() => session.adjust({ reviewing: false }));
    control.ariaDisabled = String(!session.tree.root.end.parent);
    const focused = [...summary.querySelectorAll("button")].findIndex((one) => one === document.activeElement);
    summary.replaceChildren(...rowsOf(session));
    summary.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
  });
}

/** @param {Tree} tree */
function decidingPly(tree) {
  const named = tree.tag("DecidingMove")?.replace("...", "…");
  return tree.root.end.path.find(({ depth, move }) => `${tree.numberAt(depth)} ${move}` === named);
}

/** They are read from the game's tags and glyphs, so a reviewed game that is loaded has them too. @param {Session} session */
function rowsOf(session) {
  const { tree } = session;
  const rows = /** @type {const} */ (["white", "black"]).flatMap((side) => {
    const accuracy = tree.tag(`${side}Accuracy`);
    if (accuracy === undefined) return [];
    const counts = FAULTS.map((glyph) => {
      const fault = GLYPHS.get(glyph)?.[1];
      const plies = tree.root.end.path.filter((ply) => tree.turnAt(ply.depth).mover === side && faultOf(ply) === fault);
      const next = () => session.go(plies.find(({ depth }) => depth > session.ply.depth) ?? plies[0]);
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
  const move = button(`${tree.numberAt(deciding.depth)} ${tree.labelOf(deciding)}`, () => session.go(deciding));
  return [...rows, html("div", { class: "row" }, html("span", {}, "The move that decided the game"), move)];
}
