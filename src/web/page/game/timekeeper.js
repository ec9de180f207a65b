// Makes time pass for the store while a clock runs, and keeps asking whether the back end is there.

/** @import { Store } from "./store.js" */

const TICK = 100;
const TICKS_BETWEEN_CALLS = 10;
/** A back end that has left so many calls waiting counts as gone. */
const MOST_UNANSWERED = 5;

/** @param {Store} store @param {() => void} onTick */
export function keepTime(store, onTick) {
  let isTicking = false;
  let unanswered = 0;
  const call = async () => {
    if (unanswered >= MOST_UNANSWERED) return store.goOffline("the server is slow to answer");
    unanswered += 1;
    // The store notices a failure by itself.
    await store.ask("site", null).catch(() => {});
    unanswered -= 1;
  };
  store.subscribe(async () => {
    if (isTicking) return;
    isTicking = true;
    for (let ticks = 1; store.runningSide || store.isOffline; ticks++) {
      await store.services.pause(TICK);
      store.tick();
      onTick();
      if (ticks % TICKS_BETWEEN_CALLS === 0) call();
    }
    isTicking = false;
  });
}
