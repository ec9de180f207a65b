// The buttons and keys that change the game or its mode, and the field for typing a move.

import { typedById, onClick, onSubmit, byId } from "../dom.js";
import { showNotice } from "../notice.js";
import { STEP_KEYS, setUpSteps } from "./steps.js";

/** @import { MoveInput } from "../board/move-input.js" */
/** @import { Session } from "../game/session.js" */

/** The button that each key presses. */
const SHORTCUTS = new Map([
  ...STEP_KEYS,
  ["h", "hint"],
  ["u", "take-back"],
  ["z", "undo"],
  ["c", "annotate"],
  ["n", "new-game"],
  ["p", "play-tab"],
  ["a", "analyse-tab"],
  ["r", "show-rules"],
  ["?", "show-keys"],
]);

/**
 * @param {Session} session
 * @param {MoveInput} moveInput
 */
export function setUpControls(session, moveInput) {
  setUpSteps(session);
  // The second click of a double click would delete a move that the player never chose.
  const cut = onClick("cut", ({ detail }) => detail < 2 && session.cut(session.ply));
  const promote = onClick("promote", () => {
    session.ply.promote();
    session.notify("adjusted");
  });
  const undo = onClick("undo", () => session.undo());
  for (const mode of /** @type {const} */ (["play", "analyse"])) {
    const tab = onClick(`${mode}-tab`, () => session.adjust({ mode }));
    session.subscribe(() => tab.setAttribute("aria-pressed", String(session.isIn(mode))));
  }
  session.subscribe(() => {
    const { ply, settings } = session;
    document.body.dataset.mode = settings.editing ? "edit" : settings.mode;
    cut.ariaDisabled = String(!ply.parent);
    undo.ariaDisabled = String(!session.canUndo);
    promote.ariaDisabled = String(ply.isOnMainLine);
  });
  takeTypedMoves(session, moveInput);
  releaseMenus();
  addEventListener("keydown", (event) => {
    const { target, key } = event;
    const isTyping = target instanceof Element && target.matches("input:not([type=checkbox])");
    // In a menu these would change the choice, and so the player's side or opponent.
    const isChoosing = target instanceof HTMLSelectElement && !["ArrowLeft", "ArrowRight", "Home", "End"].includes(key);
    if (isTyping || isChoosing || event.altKey || document.querySelector("dialog[open]")) return;
    const isHeld = event.ctrlKey || event.metaKey;
    if ((!isHeld || key === "z") && handleKey(key, session, moveInput)) event.preventDefault();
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
 * @param {Session} session
 * @param {MoveInput} moveInput
 */
function handleKey(key, session, moveInput) {
  const control = SHORTCUTS.get(key);
  const { siblings } = session.target;
  const shift = { ArrowUp: -1, ArrowDown: 1 }[key];
  if (control && byId(control).offsetParent) byId(control).click();
  else if (shift && siblings.length > 1)
    session.go(siblings.at((siblings.indexOf(session.target) + shift) % siblings.length));
  else if (key === "m") byId("typed").focus();
  else if (key === "Escape" && session.isHumanTurn) moveInput.reset();
  else return false;
  return true;
}

/**
 * @param {Session} session
 * @param {MoveInput} moveInput
 */
function takeTypedMoves(session, moveInput) {
  const field = typedById("typed", HTMLInputElement);
  field.addEventListener("keydown", (event) => {
    if (event.key === "Escape") field.blur();
  });
  onSubmit("typing", async () => {
    const move = field.value.replace(/\s/g, "");
    if (!move) return;
    if (!session.isHumanTurn) return showNotice(session.result ? "the game is over" : "it is the engine's turn");
    try {
      await moveInput.type(move);
      field.value = "";
    } catch (error) {
      showNotice(error);
      field.select();
    }
  });
}
