// Says whose turn it is, what they must do, or how the game ended.

import { button, byId } from "../dom.js";
import { capitalise, winnerText } from "../format.js";
import { faultOf } from "../game/annotations.js";
import { endingOf } from "../game/record.js";
import { showNotice } from "../notice.js";

/** @import { MoveInput } from "../board/move-input.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Ply } from "../game/tree.js" */
/** @import { Status } from "../status.js" */

/**
 * @param {Session} session
 * @param {MoveInput} moveInput
 * @returns {Status}
 */
export function statusOf(session, moveInput) {
  const { state, result, ply, tree, engineSide } = session;
  const { entry } = moveInput;
  /** @param {string} label @param {Ply} from */
  const playOn = (label, from) => button(label, () => session.playOn(from).catch(showNotice));
  const fault = session.isIn("analyse") && faultOf(ply);
  const retry = fault && ply.parent ? [playOn("Try again from here", ply.parent)] : [];
  if (result && !entry.hasBegun) {
    const review = button("Review", () => byId("review").click(), { class: "primary" });
    const again = button("Play again", () => byId("new-game").click());
    const actions = session.isIn("play") ? [...(ply.parent ? [review] : []), again] : retry;
    return { headline: winnerText(result), detail: endingOf(tree, result, state), actions, isFinal: true };
  }
  if (fault && !entry.hasBegun) {
    const headline = `${tree.numberAt(ply.depth)} ${tree.labelOf(ply)} is ${fault === "inaccuracy" ? "an" : "a"} ${fault}`;
    return { headline, detail: `${capitalise(state.turn)} to move.`, actions: retry };
  }
  if (session.isIn("play") && !session.isLive && !entry.hasBegun) {
    const actions = [playOn("Play on from here", ply)];
    return { headline: `${capitalise(state.turn)} to move`, detail: "A move here starts a new game.", actions };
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
