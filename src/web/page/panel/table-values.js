// What the tables say of each move, during analysis.

import { callApi } from "../backend.js";
import { button, html, byId } from "../dom.js";
import { showNotice, warnOnce } from "../notice.js";

/** @import { MoveInput } from "../board/move-input.js" */
/** @import { Session } from "../game/session.js" */

/** @type {TableValues} */
const NOTHING = { moves: {}, problem: null };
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
  /** @param {RankedMove} ranked */
  const entry = ({ move, verdict }) => {
    const control = button(move, () => session.play(move, "typed").catch(showNotice), { "data-verdict": verdict });
    const note = verdict.replace(/ ?(win|draw|loss)/, "").trim();
    if (note) control.append(" ", html("small", { title: "In plies, to the next capture or the end" }, note));
    return control;
  };
  /** @param {TableValues} values */
  const show = ({ moves, ranked = [] }) => {
    const rows = HEADINGS.flatMap(([value, heading]) => {
      const buttons = ranked.filter(({ verdict }) => verdict.includes(value)).map(entry);
      return buttons.length > 0 ? [html("dt", { class: value }, heading), html("dd", {}, ...buttons)] : [];
    });
    list.replaceChildren(...rows);
    list.style.minHeight = "";
    moveInput.showValues(moves);
  };
  session.subscribe(async () => {
    const { ply, state, line } = session;
    if (!session.isIn("analyse") || state.result !== "none") return show(NOTHING);
    // The room of the old rows stays for the moment, so that the panel does not jump at each move.
    list.style.minHeight = `${list.offsetHeight}px`;
    list.replaceChildren();
    const values = await callApi("values", line).catch(() => NOTHING);
    if (ply !== session.ply || !session.isIn("analyse")) return;
    show(values);
    if (values.problem) warnOnce(values.problem);
  });
}
