// What the tables say of each move, during analysis.

import { button, html, byId } from "../dom.js";
import { follow } from "../game/follow.js";
import { warnOnce } from "../notice.js";

/** @import { QirkatBoard } from "../board/board.js" */
/** @import { Store } from "../game/store.js" */

/** @type {TableValues} */
const NOTHING = { moves: {}, problem: null };
/** @type {[Value, string][]} */
const HEADINGS = [
  ["win", "Won"],
  ["draw", "Drawn"],
  ["loss", "Lost"],
];

/**
 * @param {Store} store
 * @param {QirkatBoard} board
 */
export function showValues(store, board) {
  const list = byId("values");
  /** @param {RankedMove} ranked */
  const entry = ({ move, verdict }) => {
    const control = button(move, () => store.play(move), { "data-verdict": verdict });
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
    board.values = moves;
  };
  follow(
    store,
    () => [store.ply, store.isIn("analyse"), store.isOffline],
    async (isWanted) => {
      const { state, line } = store;
      if (!store.isIn("analyse") || state.result !== "none") return show(NOTHING);
      // The room of the old rows stays for the moment, so that the panel does not jump at each move.
      list.style.minHeight = `${list.offsetHeight}px`;
      list.replaceChildren();
      const values = await store.ask("values", line).catch(() => NOTHING);
      if (!isWanted()) return;
      show(values);
      if (values.problem) warnOnce(values.problem);
    },
  );
}
