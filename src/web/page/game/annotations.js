// What glyphs and comments say of a move.

/** @import { Ply, Tree } from "./tree.js" */

/** The sign and meaning of each glyph of PGN that has a common sign. @type {Map<number, [string, string]>} */
export const GLYPHS = new Map([
  [1, ["!", "good move"]],
  [3, ["!!", "brilliant move"]],
  [5, ["!?", "interesting move"]],
  [6, ["?!", "inaccuracy"]],
  [2, ["?", "mistake"]],
  [4, ["??", "blunder"]],
  [7, ["□", "only move"]],
  [10, ["=", "level"]],
  [13, ["∞", "unclear"]],
  [14, ["⩲", "White is a little better"]],
  [15, ["⩱", "Black is a little better"]],
  [16, ["±", "White is better"]],
  [17, ["∓", "Black is better"]],
  [18, ["+−", "White is winning"]],
  [19, ["−+", "Black is winning"]],
  [22, ["⨀", "zugzwang"]],
  [32, ["⟳", "development"]],
  [36, ["↑", "initiative"]],
  [40, ["→", "attack"]],
  [44, ["=∞", "compensation"]],
  [132, ["⇆", "counterplay"]],
  [138, ["⊕", "time trouble"]],
  [140, ["∆", "with the idea"]],
  [142, ["⌓", "better is"]],
  [146, ["N", "novelty"]],
]);
/** The glyphs of the faults, from the least. */
export const FAULTS = [6, 2, 4];

/** @param {number} glyph */
export const signOf = (glyph) => GLYPHS.get(glyph)?.[0] ?? `$${glyph}`;

/** A review leaves a player's own glyph alone, so its verdict may be only in the comment. */
const VERDICT = /\b(Inaccuracy|Mistake|Blunder): (?:the winning chances fall|a \w+ becomes a)/;

/** @param {Ply} ply @returns {string | undefined} "inaccuracy", "mistake" or "blunder". */
export const faultOf = ({ comment, glyphs }) =>
  VERDICT.exec(comment)?.[1].toLowerCase() ?? GLYPHS.get(FAULTS.findLast((glyph) => glyphs.includes(glyph)) ?? 0)?.[1];

/** An engine's score with its depth or time, as in `+0.25/12 0.031s`, or its time alone. */
const ENGINE_REMARK = /^(?:[-+](?:M\d+|\d+\.\d\d)(?:\/\d+(?: [\d.]+s)?| [\d.]+s)|\d+\.\d{3}s)(?=\s|$)/;
/** A person may well write these, so they are an engine's only in a game that has the others, or them on most moves. */
const BARE_REMARK = /^(?:book|[-+](?:M\d+|\d+\.\d\d))$/;

/** Parts what engines wrote from the rest of the comments of a game that has been read. @param {Ply[]} plies */
export function findRemarks(plies) {
  const bare = plies.filter(({ comment }) => BARE_REMARK.test(comment)).length;
  const isEnginesGame =
    bare > Math.max(1, plies.length / 2) || plies.some(({ comment }) => ENGINE_REMARK.test(comment));
  for (const ply of isEnginesGame ? plies : []) {
    ply.remark = (ENGINE_REMARK.exec(ply.comment) ?? BARE_REMARK.exec(ply.comment))?.[0] ?? "";
    ply.comment = ply.comment.slice(ply.remark.length).trimStart();
  }
}

/**
 * The score that the mover recorded, as the page gives every score: from White's side, for the position after the move.
 * @param {Tree} tree
 * @param {Ply} ply
 * @returns {Score | null}
 */
export function recordedScore(tree, ply) {
  const [, sign, size] = /^([-+])(M\d+|[\d.]+)/.exec(ply.remark) ?? [];
  if (!size || !ply.parent) return null;
  const isWhites = (sign === "+") === (tree.turnAt(ply.depth).mover === "white");
  if (size.startsWith("M")) return `${isWhites ? "+" : "-"}M${Math.max(0, Number(size.slice(1)) - 1)}`;
  return Math.round(100 * Number(size)) * (isWhites ? 1 : -1);
}
