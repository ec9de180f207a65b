// The headline beside the board, with a line of detail and the buttons that go with it.

import { byId } from "./dom.js";

/** @typedef {{ headline: string, detail?: string, actions?: HTMLElement[], isFinal?: boolean }} Status */

/** @param {Status} status */
export function setStatus({ headline, detail = "", actions = [], isFinal = false }) {
  // Text that is set again is read out again.
  if (byId("headline").textContent !== headline) byId("headline").textContent = headline;
  if (byId("detail").textContent !== detail) byId("detail").textContent = detail;
  const hadFocus = byId("status-actions").contains(document.activeElement);
  byId("status-actions").replaceChildren(...actions);
  if (hadFocus) byId("status").focus({ preventScroll: true });
  byId("status").classList.toggle("over", isFinal);
}
