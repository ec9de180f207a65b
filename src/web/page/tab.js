// The browser's history and this tab's storage, as `game/history.js` uses them.

import { GameHistory } from "./game/history.js";

/** @import { Entry, Tab } from "./game/history.js" */
/** @import { Store } from "./game/store.js" */

const keyOf = (/** @type {string | undefined} */ id) => `qirkat-game-1-${id}`;
const stateOf = (/** @type {Entry} */ { id, count, notes }) => ({ ...notes, id, count });
let ids = 0;

/** @type {Tab} */
const TAB = {
  entry() {
    const { id, count, ...notes } = history.state ?? {};
    return { address: location.hash, id, count, notes: notes.plies && notes };
  },
  replace: (entry) => history.replaceState(stateOf(entry), "", entry.address || null),
  push: (entry) => history.pushState(stateOf(entry), "", entry.address),
  shelve(entry) {
    try {
      sessionStorage.setItem(keyOf(entry.id), JSON.stringify(entry));
    } catch {
      // Where storage is blocked or full, the entry itself has to do.
    }
  },
  shelved(id) {
    try {
      return JSON.parse(sessionStorage.getItem(keyOf(id)) ?? "null");
    } catch {
      return null;
    }
  },
  newId: () => `${performance.timeOrigin}-${++ids}`,
};

/** @param {Store} store */
export function keepInHistory(store) {
  const games = new GameHistory(store, TAB);
  addEventListener("popstate", () => games.restore());
  addEventListener("pagehide", () => games.leave());
  return games.restore();
}
