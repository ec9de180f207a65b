// What the tables say of each move, during analysis.

import { callApi } from "../backend.js";
import { button, html, byId } from "../dom.js";
import { showNotice, warnOnce } from "../notice.js";

/** @import { MoveInput } from "../board/move-input.js" */
/** @import { Session } from "../game/session.js" */

/** @type {[Value, string][]} */
const HEADINGS = [
  ["win", "Won"],
  ["draw", "Drawn"],
  ["loss", "Lost"],
];

/**
 * @param {Session} session
 * @param {MoveInput} moveInput
 */
export function showValues(session, moveInput) {
  const list = byId("values");
  /** @param {Record<string, Value>} values */
  const show = (values) => {
    const rows = HEADINGS.flatMap(([value, heading]) => {
      const moves = Object.keys(values).filter((move) => values[move] === value);
      const buttons = moves.map((move) => button(move, () => session.play(move, "typed").catch(showNotice)));
      return moves.length > 0 ? [html("dt", { class: value }, heading), html("dd", {}, ...buttons)] : [];
    });
    list.replaceChildren(...rows);
    list.inert = false;
    moveInput.showValues(values);
  };
  session.subscribe(async () => {
    const { ply, state, line } = session;
    if (!session.isIn("analyse") || state.result !== "none") return show({});
    // The old rows stay for the moment, so that the panel does not jump at each move.
    list.inert = true;
    const { moves, problem } = await callApi("values", line).catch(() => ({ moves: {}, problem: null }));
    if (ply !== session.ply || !session.isIn("analyse")) return;
    show(moves);
    if (problem) warnOnce(problem);
  });
}
