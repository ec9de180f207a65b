// Slow work that belongs to one state of the store.

/** @import { Store } from "./store.js" */

/**
 * Starts `work` whenever what it depends on has changed. Work that has been overtaken finds `isWanted()` false.
 * @param {Store} store
 * @param {() => unknown[]} dependencies
 * @param {(isWanted: () => boolean) => unknown} work
 */
export function follow(store, dependencies, work) {
  /** @type {unknown[] | null} */
  let current = null;
  store.subscribe(() => {
    const wanted = dependencies();
    if (current?.every((item, index) => item === wanted[index])) return;
    current = wanted;
    work(() => current === wanted);
  });
}
