// One message to the player, such as why a move was refused.

import { button, byId, html } from "./dom.js";
import { sentence } from "./format.js";

/** A fault that only reloading the page mends. */
export class OutdatedPage extends Error {}

/**
 * @param {unknown} cause An error or its text.
 * @param {() => unknown} [retry]
 */
export function showNotice(cause, retry) {
  const again = () => {
    clearNotice();
    retry?.();
  };
  const remedy =
    cause instanceof OutdatedPage ? button("Reload", () => location.reload()) : retry && button("Try again", again);
  byId("notice").replaceChildren(sentence(cause), ...(remedy ? [" ", remedy] : []));
  // On a small screen it may have been scrolled away.
  byId("notice").scrollIntoView({ block: "nearest" });
}

/** A notice that tells of no fault. @param {string} text */
export function showNews(text) {
  byId("notice").replaceChildren(html("span", { class: "news" }, sentence(text)));
}

/** @type {Set<string>} */
const shownWarnings = new Set();

/** A notice of a lasting trouble, such as a damaged table, which a tab is given only once. @param {string} text */
export function warnOnce(text) {
  if (!shownWarnings.has(text)) showNotice(text);
  shownWarnings.add(text);
}

export function clearNotice() {
  byId("notice").replaceChildren();
}
