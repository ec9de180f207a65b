// A tree to and from the form in which the back end reads and writes PGN.

import { declaredText, forfeitText, reasonText, sentence } from "../format.js";
import { findRemarks } from "./annotations.js";
import { Tree } from "./tree.js";

/** @import { Ply } from "./tree.js" */

/** @param {AnnotatedGame} record */
export function treeOf({ line, tags, comments, introduction = "", notes = [], result, afterword = "" }) {
  const tree = Object.assign(new Tree(line), { tags, isRecord: true });
  let ply = tree.root;
  [ply.comment, ply.afterword] = [introduction, afterword];
  line.moves.forEach((move, index) => {
    ply = ply.add(move);
    ply.comment = comments[index] ?? "";
    addNotes(ply, notes[index] ?? []);
  });
  ply.result = result;
  findRemarks(tree.plies().slice(1));
  return tree;
}

/**
 * Makes a tree what a record of the same main line says. Each move that both have stays the ply that it was.
 * @param {Tree} tree
 * @param {AnnotatedGame} record
 */
export function mergeRecord(tree, record) {
  const source = treeOf(record);
  const { end } = tree.root;
  tree.tags = source.tags;
  const waiting = [[tree.root, source.root]];
  for (let pair = waiting.pop(); pair; pair = waiting.pop()) {
    const [ply, { remark, comment, preface, afterword, glyphs, children }] = pair;
    // What a person has typed stays text, whatever it looks like.
    const text = joined(remark, comment);
    const words = text.startsWith(ply.remark) ? text.slice(ply.remark.length).trimStart() : text;
    Object.assign(ply, { comment: words, preface, afterword, glyphs, result: ply === end ? end.result : null });
    const known = ply.children.splice(0);
    for (const child of children) {
      const place = known.findIndex(({ move }) => move === child.move);
      if (place < 0) ply.add(child.move);
      else ply.children.push(...known.splice(place, 1));
      waiting.push([ply.children[ply.children.length - 1], child]);
    }
  }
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
  /** For each open variation, the move that it stands beside and its own first. @type {{ beside: Ply, first?: Ply }[]} */
  const open = [];
  /** The comments of a variation that has no move yet. @type {string | null} */
  let preface = null;
  /** The first move of the variation that has just ended. @type {Ply | undefined} */
  let closed;
  for (const note of notes) {
    if (note === "open") {
      open.push({ beside: ply });
      [ply, preface] = [ply.parent ?? ply, ""];
    } else if (note === "close") {
      const { beside = ply, first } = open.pop() ?? {};
      // A variation of words alone becomes a comment on the move that it stood beside.
      beside.comment = joined(beside.comment, preface ?? "");
      [ply, preface, closed] = [beside, null, first];
    } else if ("move" in note) {
      ply = ply.add(note.move);
      [ply.preface, preface, closed] = [preface ?? "", null, undefined];
      if (open.length > 0) open[open.length - 1].first ??= ply;
    } else if (preface !== null) {
      preface = joined(preface, "glyph" in note ? `$${note.glyph}` : note.comment);
    } else if ("glyph" in note) {
      ply.glyphs.push(note.glyph);
    } else if (closed) {
      closed.afterword = joined(closed.afterword, note.comment);
    } else {
      ply.comment = joined(ply.comment, note.comment);
    }
  }
}

/** A move that no longer begins a variation keeps what was said after that. @param {Ply} ply */
const commentOf = (ply) => joined(ply.remark, ply.comment, ply.parent?.children[0] === ply ? ply.afterword : "");

/** @param {Tree} tree @returns {AnnotatedGame} */
export function recordOf(tree) {
  const { end } = tree.root;
  const glyphsOf = (/** @type {Ply} */ ply) => ply.glyphs.map((glyph) => ({ glyph }));
  const said = (/** @type {string} */ comment) => (comment ? [{ comment }] : []);
  /** @type {Note[][]} */
  const notes = [];
  /** The first move of each open variation. @type {Ply[]} */
  const firsts = [];
  let isFirst = false;
  for (const item of [...tree.written()].slice(1)) {
    const open = notes[notes.length - 1];
    if (item === "(") {
      open.push("open");
    } else if (item === ")") {
      open.push("close", ...said(firsts.pop()?.afterword ?? ""));
    } else if (!isFirst && firsts.length === 0) {
      notes.push(glyphsOf(item));
    } else {
      if (isFirst) firsts.push(item);
      // A line that was once the game keeps its result as a comment.
      const comment = joined(commentOf(item), item.result ?? "");
      open.push(...said(item.preface), { move: item.move }, ...glyphsOf(item), ...said(comment));
    }
    isFirst = item === "(";
  }
  // The main line has no place for a comment before a move but after the one before.
  const [introduction, ...comments] = [tree.root, ...end.path].map((ply) =>
    joined(commentOf(ply), ply.children[0]?.preface),
  );
  const tags = tree.tags.filter(
    ([name]) => end.result !== null || !["Termination", "TerminationDetails", "Reason"].includes(name),
  );
  return {
    line: tree.lineTo(end),
    tags,
    comments,
    introduction,
    notes,
    result: tree.result,
    afterword: tree.root.afterword,
  };
}
