// What the tables say of each move, during analysis.

import { ask } from "../api.js";
import { button, html, part } from "../dom.js";
import { say } from "../notice.js";

/** @import { Mover } from "../board/mover.js" */
/** @import { Session } from "../game/session.js" */

/** @type {[Value, string][]} */
const HEADINGS = [
  ["win", "Won"],
  ["draw", "Drawn"],
  ["loss", "Lost"],
];

/**
 * @param {Session} session
 * @param {Mover} mover
 */
export function showValues(session, mover) {
  const list = part("values");
  /** @type {Set<string>} */
  const toldProblems = new Set();
  /** @param {Record<string, Value>} values */
  const show = (values) => {
    const rows = HEADINGS.flatMap(([value, heading]) => {
      const moves = Object.keys(values).filter((move) => values[move] === value);
      const buttons = moves.map((move) => button(move, () => session.play(move, "typed").catch(say)));
      return moves.length > 0 ? [html("dt", { class: value }, heading), html("dd", {}, ...buttons)] : [];
    });
    list.replaceChildren(...rows);
    list.inert = false;
    mover.showValues(values);
  };
  session.watch(async () => {
    const { ply, state, line } = session;
    if (!session.isIn("analyse") || state.result !== "none") return show({});
    // The old rows stay for the moment, so that the panel does not jump at each move.
    list.inert = true;
    const { moves, problem } = await ask("values", line).catch(() => ({ moves: {}, problem: null }));
    if (ply !== session.ply || !session.isIn("analyse")) return;
    show(moves);
    if (problem && !toldProblems.has(problem)) {
      toldProblems.add(problem);
      say(problem);
    }
  });
}
