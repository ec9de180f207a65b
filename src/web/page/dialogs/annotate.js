// Writing a comment on a move, and giving it a mark.

import { byId, onSubmit, typedById } from "../dom.js";
import { capitalise } from "../format.js";
import { GLYPHS, partsOf } from "../game/annotations.js";
import { Dialog } from "./dialog.js";

/** @import { Session } from "../game/session.js" */

/** PGN's glyphs up to this one judge the move, and the rest the position. */
const LAST_MOVE_GLYPH = 9;

/** @param {Session} session */
export function setUpAnnotation(session) {
  const text = typedById("comment-text", HTMLTextAreaElement);
  const menus = ["move-glyph", "position-glyph"].map((id) => typedById(id, HTMLSelectElement));
  const menuOf = (/** @type {number} */ glyph) => menus[glyph <= LAST_MOVE_GLYPH ? 0 : 1];
  for (const [glyph, [sign, meaning]] of GLYPHS)
    menuOf(glyph).add(new Option(`${sign} ${capitalise(meaning)}`, String(glyph)));
  let { ply } = session;
  /** The glyph that each menu showed at first, or 0. The move's other glyphs are left alone. @type {number[]} */
  let shown = [];

  const dialog = new Dialog("comment-dialog", "annotate", () => {
    const { tree } = session;
    ply = session.ply;
    byId("comment-title").textContent = ply.parent
      ? `${tree.numberAt(ply.depth)} ${tree.labelOf(ply)}`
      : "Before the first move";
    byId("glyph-fields").hidden = !ply.parent;
    text.value = ply.parent ? partsOf(ply).words : ply.comment;
    shown = menus.map((menu) => ply.glyphs.find((glyph) => GLYPHS.has(glyph) && menuOf(glyph) === menu) ?? 0);
    menus.forEach((menu, index) => (menu.value = String(shown[index])));
  });

  onSubmit("comment-form", () => {
    ply.comment = `${ply.parent ? partsOf(ply).remark : ""} ${text.value}`.replace(/\s+/g, " ").trim();
    const chosen = menus.map(({ value }) => Number(value)).filter((glyph) => glyph > 0);
    ply.glyphs = [...new Set([...chosen, ...ply.glyphs.filter((glyph) => !shown.includes(glyph))])];
    dialog.close();
    session.notify("adjusted");
  });
}
