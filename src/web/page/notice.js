// One message to the player, such as why a move was refused.

import { button, part } from "./dom.js";
import { sentence } from "./words.js";

/**
 * @param {unknown} cause An error or its text.
 * @param {() => unknown} [retry]
 */
export function say(cause, retry) {
  const again = () => {
    unsay();
    retry?.();
  };
  part("notice").replaceChildren(sentence(cause), ...(retry ? [" ", button("Try again", again)] : []));
}

export function unsay() {
  part("notice").replaceChildren();
}
