// Says whose turn it is, what they must do, or how the game ended.

import { button, byId } from "../dom.js";
import { capitalise, reasonText, sentence, winnerText } from "../format.js";

/** @import { MoveInput } from "../board/move-input.js" */
/** @import { Session } from "../game/session.js" */

/** @typedef {{ headline: string, detail?: string, actions?: HTMLElement[] }} Status */

/**
 * @param {Session} session
 * @param {MoveInput} moveInput
 */
export function showStatus(session, moveInput) {
  setStatus(statusOf(session, moveInput));
  byId("status").classList.toggle("over", session.result !== null);
}

/** @param {Status} status */
export function setStatus({ headline, detail = "", actions = [] }) {
  // Text that is set again is read out again.
  if (byId("headline").textContent !== headline) byId("headline").textContent = headline;
  if (byId("detail").textContent !== detail) byId("detail").textContent = detail;
  byId("status-actions").replaceChildren(...actions);
  byId("status").classList.remove("over");
}

/**
 * @param {Session} session
 * @param {MoveInput} moveInput
 * @returns {Status}
 */
function statusOf(session, moveInput) {
  const { state, result, ply, tree, engineSide } = session;
  const { entry } = moveInput;
  if (result && !entry.hasBegun) {
    const recorded = tree.tag("Reason") ?? tree.tag("Termination");
    const reason = state.result === "none" ? `as recorded${recorded ? `: ${recorded}` : ""}` : reasonText(state);
    const again = button("Play again", () => byId("new-game").click(), { class: "primary" });
    return { headline: winnerText(result), detail: sentence(reason), actions: session.isIn("play") ? [again] : [] };
  }
  if (state.turn === engineSide) {
    if (ply.children.length === 0)
      return { headline: `${capitalise(state.turn)} to move`, detail: "The engine's turn." };
    const actions = [button("To the last move", () => session.go(ply.end))];
    return { headline: `${capitalise(state.turn)} to move`, detail: "You are looking back.", actions };
  }
  const headline = engineSide ? "Your move" : `${capitalise(state.turn)} to move`;
  const cancel = button("Cancel", () => moveInput.reset());
  if (entry.isInChain && entry.finished) {
    const stop = button("Stop here", () => moveInput.finish());
    return { headline, detail: "Jump on, or stop and risk a huff.", actions: [stop, cancel] };
  }
  if (entry.isInChain) return { headline, detail: "The chain goes on: jump again.", actions: [cancel] };
  if (entry.huff) return { headline, detail: `You huffed ${entry.huff}. Now move.`, actions: [cancel] };
  if (entry.huffable.size > 0) return { headline, detail: "You may first huff a man marked with a cross." };
  return { headline, detail: entry.obliged.size > 0 ? "A ringed man must capture." : "" };
}
