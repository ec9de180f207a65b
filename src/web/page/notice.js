// One message to the player, such as why a move was refused.

import { button, byId } from "./dom.js";
import { sentence } from "./format.js";

/**
 * @param {unknown} cause An error or its text.
 * @param {() => unknown} [retry]
 */
export function showNotice(cause, retry) {
  const again = () => {
    clearNotice();
    retry?.();
  };
  byId("notice").replaceChildren(sentence(cause), ...(retry ? [" ", button("Try again", again)] : []));
}

export function clearNotice() {
  byId("notice").replaceChildren();
}
