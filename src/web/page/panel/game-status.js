// Says whose turn it is, what they must do, or how the game ended.

import { button, byId } from "../dom.js";
import { capitalise, otherSide, winnerText } from "../format.js";
import { faultOf } from "../game/annotations.js";
import { endingOf } from "../game/record.js";
import { showNotice } from "../notice.js";
import { setStatus } from "../status.js";
import { onBoard } from "./board-view.js";

/** @import { QirkatBoard } from "../board/board.js" */
/** @import { Store } from "../game/store.js" */
/** @import { Ply } from "../game/tree.js" */
/** @import { Status } from "../status.js" */

/** @param {Store} store @param {QirkatBoard} board */
export function showGameStatus(store, board) {
  const show = () => setStatus(pendingStatus(store) ?? statusOf(store, board));
  // Until the next position has come, the status of this one stays.
  store.subscribe(() => (store.target === store.ply || store.isOffline || store.question || store.draft) && show());
  onBoard(board, "entry", show);
}

/** What waits for an answer, if anything does. @param {Store} store @returns {Status | null} */
function pendingStatus(store) {
  const [speaker, engine] = [capitalise(store.speaker), store.site.engines[store.settings.opponent ?? 0]];
  /** @param {string} yes @param {string} no */
  const answers = (yes, no) => [
    // The second tap of a double tap answers a question that has not been read.
    button(yes, ({ detail }) => detail < 2 && store.confirm(), { class: "primary" }),
    button(no, () => store.propose(null)),
  ];
  if (store.draft) return { headline: "Set up a position", detail: "Tap a point to add or remove a man, or drag one." };
  if (store.question === "draw") return { headline: `${speaker} offers a draw`, actions: answers("Accept", "Decline") };
  if (store.question === "resign") {
    const [headline, yes] = store.engineSide
      ? ["Resign this game?", "Yes, resign"]
      : [`Does ${speaker} resign?`, `${speaker} resigns`];
    return { headline, actions: answers(yes, "Play on") };
  }
  if (store.isOffline) return { headline: "Waiting for the server" };
  if (store.isDrawOffered) return { headline: `${engine} is thinking about the draw…` };
  if (store.isEnginesTurn)
    return { headline: store.hasEngineFailed ? "The engine has not moved" : `${engine} is thinking…` };
  return null;
}

/**
 * @param {Store} store
 * @param {QirkatBoard} board
 * @returns {Status}
 */
function statusOf(store, board) {
  const { state, result, ply, tree, engineSide, ownSide } = store;
  const { entry } = board;
  /** @param {string} label @param {Ply} from @param {Side} side */
  const playOn = (label, from, side) => button(label, () => store.playOn(from, side).catch(showNotice));
  const fault = store.isIn("analyse") && faultOf(ply);
  // Against an engine the person keeps their side, and so makes use of its fault instead of mending it.
  const [from, side] =
    state.turn === ownSide ? [state.result === "none" && ply, ownSide] : [ply.parent, otherSide(state.turn)];
  const retry = fault && from ? [playOn("Try again from here", from, side)] : [];
  if (result && !entry.hasBegun) {
    const review = button("Review", () => store.startReview(), { class: "primary" });
    const again = button("Play again", () => byId("new-game").click());
    const actions = store.isIn("play") ? [...(ply.parent ? [review] : []), again] : retry;
    return { headline: winnerText(result), detail: endingOf(tree, result, state), actions, isFinal: true };
  }
  if (fault && !entry.hasBegun) {
    const headline = `${tree.numberAt(ply.depth)} ${tree.labelOf(ply)} is ${fault === "inaccuracy" ? "an" : "a"} ${fault}`;
    return { headline, detail: `${capitalise(state.turn)} to move.`, actions: retry };
  }
  if (store.isIn("play") && !store.isLive && !entry.hasBegun) {
    const actions = [playOn("Play on from here", ply, state.turn)];
    return { headline: `${capitalise(state.turn)} to move`, detail: "A move here starts a new game.", actions };
  }
  if (state.turn === engineSide) {
    const actions = [button("To the last move", () => store.go(ply.end))];
    return { headline: `${capitalise(state.turn)} to move`, detail: "You are looking back.", actions };
  }
  const headline = engineSide ? "Your move" : `${capitalise(state.turn)} to move`;
  const cancel = button("Cancel", () => board.cancel());
  if (entry.isInChain && entry.mayStop) {
    const stop = button("Stop here", () => board.finish());
    return { headline, detail: "Jump on, or stop and risk a huff.", actions: [stop, cancel] };
  }
  if (entry.isInChain) return { headline, detail: "The chain goes on: jump again.", actions: [cancel] };
  if (entry.huff) return { headline, detail: `You huffed ${entry.huff}. Now move.`, actions: [cancel] };
  if (entry.mayHuff) return { headline, detail: "You may first huff a man marked with a cross." };
  return { headline, detail: entry.mustCapture ? "A ringed man must capture." : "" };
}
