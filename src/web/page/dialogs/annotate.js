// Writing a comment on a move, and giving it a mark. Each keystroke goes into the game, so no way of leaving loses any.

import { byId, onSubmit, typedById } from "../dom.js";
import { capitalise } from "../format.js";
import { GLYPHS } from "../game/annotations.js";
import { Dialog } from "./dialog.js";

/** @import { Store } from "../game/store.js" */

/** PGN's glyphs up to this one judge the move, and the rest the position. */
const LAST_MOVE_GLYPH = 9;

/** @param {Store} store */
export function setUpAnnotation(store) {
  const text = typedById("comment-text", HTMLTextAreaElement);
  const menus = ["move-glyph", "position-glyph"].map((id) => typedById(id, HTMLSelectElement));
  const menuOf = (/** @type {number} */ glyph) => menus[glyph <= LAST_MOVE_GLYPH ? 0 : 1];
  for (const [glyph, [sign, meaning]] of GLYPHS)
    menuOf(glyph).add(new Option(`${sign} ${capitalise(meaning)}`, String(glyph)));
  /** One opening of the dialog, which is one step to undo. */
  let writing = { ply: store.ply };
  /** The glyph that each menu shows, or 0. The move's other glyphs are left alone. */
  const shownGlyphs = () =>
    menus.map((menu) => writing.ply.glyphs.find((glyph) => GLYPHS.has(glyph) && menuOf(glyph) === menu) ?? 0);
  const fill = () => {
    shownGlyphs().forEach((glyph, index) => (menus[index].value = String(glyph)));
    if (text.value.trim() === writing.ply.comment) return;
    // A review may add its verdict to what is being typed.
    const { selectionStart, selectionEnd } = text;
    const typed = text.value.trim();
    const added = writing.ply.comment.slice(typed.length);
    text.value = typed && writing.ply.comment.startsWith(typed) ? text.value + added : writing.ply.comment;
    text.setSelectionRange(selectionStart, selectionEnd);
  };

  const dialog = new Dialog("comment-dialog", "annotate", () => {
    const { tree, target: ply } = store;
    writing = { ply };
    byId("comment-title").textContent = ply.parent
      ? `${tree.numberAt(ply.depth)} ${tree.labelOf(ply)}`
      : "Before the first move";
    byId("glyph-fields").hidden = !ply.parent;
    text.value = ply.comment;
    fill();
  });

  byId("comment-form").addEventListener("input", () => {
    const [{ ply }, shown] = [writing, shownGlyphs()];
    const chosen = menus.map(({ value }) => Number(value)).filter((glyph) => glyph > 0);
    const glyphs = [...new Set([...chosen, ...ply.glyphs.filter((glyph) => !shown.includes(glyph))])];
    store.annotate(ply, { comment: text.value.trim(), glyphs }, writing);
  });
  onSubmit("comment-form", () => dialog.close());
  store.subscribe(() => {
    if (dialog.isOpen && writing.ply.root === store.tree.root && writing.ply.isAttached) fill();
    else dialog.close();
  });
}
