// Keeps the board on the store's position, and hands the store the moves that are made on it.

import { ApiError } from "../backend.js";
import { QirkatBoard } from "../board/board.js";
import { typedById } from "../dom.js";
import { clearNotice, showNews, showNotice } from "../notice.js";

/** @import { BoardEvents } from "../board/board.js" */
/** @import { Store } from "../game/store.js" */

const CANCELLED = "Your half-made turn is cancelled";

/**
 * @template {keyof BoardEvents} Name
 * @param {QirkatBoard} board
 * @param {Name} name
 * @param {(detail: BoardEvents[Name]) => unknown} listener
 */
export function onBoard(board, name, listener) {
  board.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

/** Call it before the other views are set up, since they draw on the position that it sets. @param {Store} store */
export function showBoard(store) {
  const board = typedById("board", QirkatBoard);
  store.subscribe((change) => {
    const position = store.draft ?? store.state;
    if (position !== board.position && board.entry.hasBegun && change !== "moved") showNews(CANCELLED);
    board.flipped = store.settings.flipped;
    board.position = position;
    board.dataset.fen = position.fen;
  });
  return board;
}

/** @param {Store} store @param {QirkatBoard} board */
export function takeMoves(store, board) {
  /** The position in which the board waits, having given a move. @type {State | null} */
  let waitingIn = null;
  /** Counts what is done on the board, each of which outdates the refusal before. */
  let acts = 0;
  const stopWaiting = () => {
    if (!waitingIn || store.target !== store.ply) return;
    const isStillThere = board.position === waitingIn;
    waitingIn = null;
    if (isStillThere) board.cancel();
  };
  store.subscribe(() => {
    board.editable = store.draft !== null;
    board.disabled = !store.isHumanTurn;
    stopWaiting();
  });
  onBoard(board, "move", ({ move }) => {
    const { position } = board;
    store.play(move);
    waitingIn = position;
    stopWaiting();
  });
  board.addEventListener("pointerdown", () => (acts += 1), true);
  onBoard(board, "entry", ({ held }) => held && clearNotice());
  onBoard(board, "refuse", async ({ reason, move }) => {
    const [{ ply, line }, act] = [store, ++acts];
    if (!move) return showNotice(store.isHumanTurn ? reason : whyNoMove(store));
    // The rules say best why a move is not among the legal ones.
    const error = await store.ask("state", { ...line, moves: [...line.moves, move] }).catch((thrown) => thrown);
    if (store.isAt(ply) && act === acts) showNotice((error instanceof ApiError && error.refusal) || reason);
  });
}

/** @param {Store} store */
export const whyNoMove = (store) => (store.result ? "the game is over" : "it is the engine's turn");

/** Takes back a half-made turn with a word to the player, and says whether there was one. @param {QirkatBoard} board */
export function cancelTurn(board) {
  if (!board.entry.hasBegun) return false;
  board.cancel();
  showNews(CANCELLED);
  return true;
}
