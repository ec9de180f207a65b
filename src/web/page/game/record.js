// A tree to and from the form in which the back end reads and writes PGN.

import { declaredText, forfeitText, reasonText, sentence } from "../format.js";
import { Ply, Tree } from "./tree.js";

/** @param {AnnotatedGame} record */
export function treeOf({ line, tags, comments, introduction = "", notes = [], result }) {
  const tree = Object.assign(new Tree(line), { tags, isRecord: true });
  let ply = tree.root;
  ply.comment = introduction;
  line.moves.forEach((move, index) => {
    ply = ply.add(move);
    ply.comment = comments[index] ?? "";
    addNotes(ply, notes[index] ?? []);
  });
  ply.result = result;
  return tree;
}

/**
 * A sentence on why a game ended.
 * @param {Tree} tree
 * @param {string} result As in PGN.
 * @param {State} last
 */
export function endingOf(tree, result, last) {
  if (last.result !== "none") return sentence(reasonText(last));
  const [reason, detail] = [tree.tag("Reason") ?? tree.tag("Termination"), tree.tag("TerminationDetails")];
  const side = result === "1-0" ? "Black" : "White";
  const forfeit = result !== "1/2-1/2" && forfeitText((tree.isRecord && tree.tag(side)) || side, reason, detail);
  // A name keeps its case.
  if (forfeit) return forfeit.replace(/(?<![.?!])$/, ".");
  return sentence(declaredText(result, reason) + (detail ? ` (${detail})` : ""));
}

/** @param {string[]} texts */
const joined = (...texts) => texts.filter(Boolean).join(" ");

/**
 * @param {Ply} ply
 * @param {Note[]} notes
 */
function addNotes(ply, notes) {
  /** @type {Ply[]} */
  const interrupted = [];
  /** The comments of a variation that has no move yet. @type {string | null} */
  let preface = null;
  for (const note of notes) {
    if (note === "open") {
      interrupted.push(ply);
      [ply, preface] = [ply.parent ?? ply, ""];
    } else if (note === "close") {
      ply = interrupted.pop() ?? ply;
      // A variation of words alone becomes a comment on the move that it stood beside.
      [ply.comment, preface] = [joined(ply.comment, preface ?? ""), null];
    } else if ("move" in note) {
      ply = ply.add(note.move);
      [ply.preface, preface] = [preface ?? "", null];
    } else if (preface !== null) {
      preface = joined(preface, "glyph" in note ? `$${note.glyph}` : note.comment);
    } else if ("glyph" in note) {
      ply.glyphs.push(note.glyph);
    } else {
      ply.comment = joined(ply.comment, note.comment);
    }
  }
}

/** @param {Tree} tree @returns {AnnotatedGame} */
export function recordOf(tree) {
  const { end } = tree.root;
  const glyphsOf = (/** @type {Ply} */ ply) => ply.glyphs.map((glyph) => ({ glyph }));
  const said = (/** @type {string} */ comment) => (comment ? [{ comment }] : []);
  /** @type {Note[][]} */
  const notes = [];
  let depth = 0;
  for (const item of [...tree.written()].slice(1)) {
    const open = notes[notes.length - 1];
    if (!(item instanceof Ply)) {
      depth += item === "(" ? 1 : -1;
      open.push(item === "(" ? "open" : "close");
    } else if (depth === 0) {
      notes.push(glyphsOf(item));
    } else {
      // A line that was once the game keeps its result as a remark.
      const comment = joined(item.comment, item.result ?? "");
      open.push(...said(item.preface), { move: item.move }, ...glyphsOf(item), ...said(comment));
    }
  }
  // The main line has no place for a comment before a move but after the one before.
  const [introduction, ...comments] = [tree.root, ...end.path].map((ply) =>
    joined(ply.comment, ply.children[0]?.preface),
  );
  const tags = tree.tags.filter(
    ([name]) => end.result !== null || !["Termination", "TerminationDetails", "Reason"].includes(name),
  );
  return { line: tree.lineTo(end), tags, comments, introduction, notes, result: tree.result };
}
