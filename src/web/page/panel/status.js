// Says whose turn it is, what they must do, or how the game ended.

import { button, part } from "../dom.js";
import { capital, reasonText, sentence, winnerText } from "../words.js";

/** @import { Mover } from "../board/mover.js" */
/** @import { Session } from "../game/session.js" */

/** @typedef {{ headline: string, detail?: string, actions?: HTMLElement[] }} Status */

/**
 * @param {Session} session
 * @param {Mover} mover
 */
export function showStatus(session, mover) {
  setStatus(statusOf(session, mover));
  part("status").classList.toggle("over", session.result !== null);
}

/** @param {Status} status */
export function setStatus({ headline, detail = "", actions = [] }) {
  // Text that is set again is read out again.
  if (part("headline").textContent !== headline) part("headline").textContent = headline;
  if (part("detail").textContent !== detail) part("detail").textContent = detail;
  part("status-actions").replaceChildren(...actions);
  part("status").classList.remove("over");
}

/**
 * @param {Session} session
 * @param {Mover} mover
 * @returns {Status}
 */
function statusOf(session, mover) {
  const { state, result, ply, tree, enginesSide } = session;
  const { entry } = mover;
  if (result && !entry.hasBegun) {
    const recorded = tree.tag("Termination");
    const reason = state.result === "none" ? `as recorded${recorded ? `: ${recorded}` : ""}` : reasonText(state);
    const again = button("Play again", () => part("new-game").click(), { class: "primary" });
    return { headline: winnerText(result), detail: sentence(reason), actions: session.isIn("play") ? [again] : [] };
  }
  if (state.turn === enginesSide) {
    if (ply.children.length === 0) return { headline: `${capital(state.turn)} to move`, detail: "The engine's turn." };
    const actions = [button("To the last move", () => session.go(ply.end))];
    return { headline: `${capital(state.turn)} to move`, detail: "You are looking back.", actions };
  }
  const headline = enginesSide ? "Your move" : `${capital(state.turn)} to move`;
  const cancel = button("Cancel", () => mover.reset());
  if (entry.isInChain && entry.finished) {
    const stop = button("Stop here", () => mover.finish());
    return { headline, detail: "Jump on, or stop and risk a huff.", actions: [stop, cancel] };
  }
  if (entry.isInChain) return { headline, detail: "The chain goes on: jump again.", actions: [cancel] };
  if (entry.huff) return { headline, detail: `You huffed ${entry.huff}. Now move.`, actions: [cancel] };
  if (entry.huffable.size > 0) return { headline, detail: "You may first huff a man marked with a cross." };
  return { headline, detail: entry.obliged.size > 0 ? "A ringed man must capture." : "" };
}
