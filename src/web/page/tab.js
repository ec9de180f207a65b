// The browser's history and this tab's storage, as `game/history.js` uses them.

import { GameHistory } from "./game/history.js";

/** @import { Entry, Tab } from "./game/history.js" */
/** @import { Store } from "./game/store.js" */

const keyOf = (/** @type {string | undefined} */ id) => `qirkat-game-1-${id}`;
const LAST_ID = "qirkat-last-game-1";
const stateOf = (/** @type {Entry} */ { id, count, notes }) => ({ ...notes, id, count });
let ids = 0;

/** @param {string} key @param {unknown} value */
function keep(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Where storage is blocked or full, the entry itself has to do.
  }
}

/** @param {string} key */
function kept(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @type {Tab} */
const TAB = {
  entry() {
    const { id, count, ...notes } = history.state ?? {};
    return { address: location.hash, id, count, notes: notes.plies && notes };
  },
  replace: (entry) => history.replaceState(stateOf(entry), "", entry.address || null),
  push: (entry) => history.pushState(stateOf(entry), "", entry.address),
  shelve: (entry) => keep(keyOf(entry.id), entry),
  shelved: (id) => kept(keyOf(id)),
  newId: () => `${performance.timeOrigin}-${++ids}`,
};

/** @param {Store} store */
export function keepInHistory(store) {
  const games = new GameHistory(store, TAB);
  addEventListener("popstate", () => games.restore());
  addEventListener("pagehide", () => {
    games.leave();
    keep(LAST_ID, TAB.entry().id ?? null);
  });
  // Chromium drops an entry's state if its address changes during a reload, as when the engine moves just then.
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (arrival?.type === "reload" && !history.state) history.replaceState({ id: kept(LAST_ID) ?? undefined }, "");
  return games.restore();
}
