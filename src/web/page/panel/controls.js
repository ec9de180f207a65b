// The buttons and keys that move through the game, and the field for typing a move.

import { typedById, onClick, onSubmit, byId } from "../dom.js";
import { showNotice } from "../notice.js";

/** @import { MoveInput } from "../board/move-input.js" */
/** @import { Session } from "../game/session.js" */

/** The button that each key presses. */
const SHORTCUTS = new Map([
  ["Home", "first"],
  ["ArrowLeft", "previous"],
  ["ArrowRight", "next"],
  ["End", "last"],
  ["f", "flip"],
  ["h", "hint"],
  ["u", "take-back"],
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
  const back = [
    onClick("first", () => session.go(session.tree.root)),
    onClick("previous", () => session.go(session.target.parent)),
    onClick("cut", () => session.cut(session.ply)),
  ];
  const onward = [
    onClick("next", () => session.go(session.target.children[0])),
    onClick("last", () => session.go(session.target.end)),
  ];
  const promote = onClick("promote", () => {
    session.ply.promote();
    session.notify("adjusted");
  });
  onClick("flip", () => session.adjust({ flipped: !session.settings.flipped }));
  for (const mode of /** @type {const} */ (["play", "analyse"])) {
    const tab = onClick(`${mode}-tab`, () => session.adjust({ mode }));
    session.subscribe(() => tab.setAttribute("aria-pressed", String(session.isIn(mode))));
  }
  session.subscribe(() => {
    const { ply, settings } = session;
    document.body.dataset.mode = settings.editing ? "edit" : settings.mode;
    // Not `disabled`, which would drop the focus and any key pressed before the next position has come.
    for (const control of back) control.ariaDisabled = String(!ply.parent);
    for (const control of onward) control.ariaDisabled = String(ply.children.length === 0);
    promote.ariaDisabled = String(ply.isOnMainLine);
  });
  takeTypedMoves(session);
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input:not([type=checkbox]), select");
    if (isTyping || event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
    if (handleKey(event.key, session, moveInput)) event.preventDefault();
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

/** @param {Session} session */
function takeTypedMoves(session) {
  const field = typedById("typed", HTMLInputElement);
  field.addEventListener("keydown", (event) => {
    if (event.key === "Escape") field.blur();
  });
  onSubmit("typing", async () => {
    const move = field.value.replace(/\s/g, "");
    if (!move) return;
    if (!session.isHumanTurn) return showNotice(session.result ? "the game is over" : "it is the engine's turn");
    try {
      await session.play(move, "typed");
      field.value = "";
    } catch (error) {
      showNotice(error);
      field.select();
    }
  });
}
