// The buttons and keys that change the game or its mode, and the field for typing a move.

import { typedById, onClick, onSubmit, byId } from "../dom.js";
import { showNotice } from "../notice.js";
import { whyNoMove } from "./board-view.js";
import { STEP_KEYS, setUpSteps } from "./steps.js";

/** @import { Entry, QirkatBoard } from "../board/board.js" */
/** @import { Store } from "../game/store.js" */

/** The button that each key presses. */
const SHORTCUTS = new Map([
  ...STEP_KEYS,
  ["h", "hint"],
  ["u", "take-back"],
  ["z", "undo"],
  ["y", "redo"],
  ["t", "threat"],
  ["b", "book"],
  ["c", "annotate"],
  ["n", "new-game"],
  ["p", "play-tab"],
  ["a", "analyse-tab"],
  ["r", "show-rules"],
  ["?", "show-keys"],
]);

/**
 * @param {Store} store
 * @param {QirkatBoard} board
 */
export function setUpControls(store, board) {
  setUpSteps(store);
  // The second click of a double click would delete a move that the player never chose.
  const cut = onClick("cut", ({ detail }) => detail < 2 && store.cut());
  const promote = onClick("promote", () => store.promote());
  const [undo, redo] = /** @type {const} */ (["undo", "redo"]).map((way) => onClick(way, () => store.reverse(way)));
  for (const mode of /** @type {const} */ (["play", "analyse"])) {
    const tab = onClick(`${mode}-tab`, () => store.adjust({ mode }));
    store.subscribe(() => tab.setAttribute("aria-pressed", String(store.isIn(mode))));
  }
  store.subscribe(() => {
    const { target: ply, settings, undoList } = store;
    document.body.dataset.mode = store.draft ? "edit" : settings.mode;
    cut.ariaDisabled = String(!ply.parent);
    undo.ariaDisabled = String(!undoList.canUndo);
    redo.ariaDisabled = String(!undoList.canRedo);
    promote.ariaDisabled = String(ply.isOnMainLine);
  });
  takeTypedMoves(store, board);
  releaseMenus();
  addEventListener("keydown", (event) => {
    const { target, shiftKey } = event;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const isTyping = target instanceof Element && target.matches("input:not([type=checkbox])");
    // A closed menu keeps only these. A letter would change its choice, and so the level or the opponent.
    const isChoosing = target instanceof HTMLSelectElement && ["ArrowUp", "ArrowDown"].includes(key);
    if (isTyping || isChoosing || event.altKey || document.querySelector("dialog[open]")) return;
    const isHeld = event.ctrlKey || event.metaKey;
    if (isHeld && key !== "z") return;
    const isStrayLetter = target instanceof HTMLSelectElement && /^\S$/.test(key);
    if (handleKey(isHeld && shiftKey ? "y" : key, store, board) || isStrayLetter) event.preventDefault();
  });
}

/** After a choice with the pointer, every key is the board's again. Whoever chooses by keyboard keeps their place. */
function releaseMenus() {
  let isByKeyboard = false;
  addEventListener("keydown", () => (isByKeyboard = true), true);
  addEventListener("pointerdown", () => (isByKeyboard = false), true);
  document.querySelector(".panel")?.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement && !isByKeyboard) target.blur();
  });
}

/**
 * Says whether the key means anything now.
 * @param {string} key
 * @param {Store} store
 * @param {QirkatBoard} board
 */
function handleKey(key, store, board) {
  const control = SHORTCUTS.get(key);
  const { siblings } = store.target;
  const shift = { ArrowUp: -1, ArrowDown: 1 }[key];
  if (control && byId(control).offsetParent) byId(control).click();
  else if (shift && siblings.length > 1)
    store.go(siblings.at((siblings.indexOf(store.target) + shift) % siblings.length));
  else if (key === "m") byId("typed").focus();
  else if (key === "Escape" && store.question) store.propose(null);
  else if (key === "Escape" && board.entry.moves.length > 0) board.cancel();
  else return false;
  return true;
}

/**
 * @param {Store} store
 * @param {QirkatBoard} board
 */
function takeTypedMoves(store, board) {
  const field = typedById("typed", HTMLInputElement);
  field.addEventListener("keydown", (event) => {
    if (event.key === "Escape") field.blur();
  });
  onSubmit("typing", async () => {
    const move = field.value.replace(/\s/g, "");
    if (!move) return;
    if (!store.isHumanTurn) return showNotice(whyNoMove(store));
    try {
      const typed = field.value;
      if ((await store.type(completed(board.entry, move))) && field.value === typed) field.value = "";
    } catch (error) {
      showNotice(error);
      field.select();
    }
  });
}

/** The whole turn, given the rest of it or all of it as text. @param {Entry} entry @param {string} text */
function completed({ text: entered, huff, held, isInChain }, text) {
  const [typed, huffed] = [text.toLowerCase(), huff ? `x${huff}` : ""];
  if (typed.startsWith("x")) return text;
  if (!isInChain || !held || typed.startsWith(entered.slice(huffed.length, huffed.length + 2))) return huffed + text;
  return entered + (typed.startsWith(held) ? text.slice(held.length) : text);
}
