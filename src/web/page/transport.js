// The way to `qirkat serve`. The static site has another file in this one's place, with the same exports.

export const NO_ANSWER = "the server does not answer. Is qirkat serve still running?";

/** @param {string} name An endpoint. @param {string} body JSON. @returns {Promise<Response>} */
export function post(name, body) {
  return fetch(`api/${name}`, { method: "POST", headers: { "Content-Type": "application/json" }, body });
}

/**
 * A channel to an engine of this tab's own.
 * @param {number} engine Its place in the site's list.
 * @param {string} name The server refuses if it now has another engine in that place.
 */
export function connectEngine(engine, name) {
  return new WebSocket(`api/engines/${engine}?${new URLSearchParams({ name })}`);
}
