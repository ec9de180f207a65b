// The engine as an opponent: its moves, and its answer to the offer of a draw.

import { bookReply } from "./book.js";
import { follow } from "./follow.js";

/** @import { Store } from "./store.js" */

/** An answer that comes sooner after the last move has landed is hard to follow. */
const MIN_REPLY_DELAY = 250;
/** With less than this on its clock, the engine cannot afford to wait. */
const TIME_TROUBLE = 30_000;

/** @param {Store} store @param {() => number} timeToSettle Milliseconds until the men stand still. */
export function playOpponent(store, timeToSettle) {
  const { newEngine, pause, notices } = store.services;
  const client = newEngine();
  // A new game gets a new process, with a new seed.
  follow(
    store,
    () => [store.tree, store.isIn("play")],
    () => client.release(),
  );

  // An offer is answered before the move is made.
  const isDue = () => store.isEnginesTurn && !store.isDrawOffered && !store.hasEngineFailed && !store.isOffline;
  const task = () => [
    isDue() && store.ply,
    store.tree,
    store.settings.opponent,
    store.settings.level,
    store.settings.drill,
  ];
  follow(store, task, async (isWanted) => {
    if (!isDue()) return client.cancel();
    const { ply, line, settings } = store;
    const { clock } = store.tree;
    const left = Math.floor(clock?.left[store.state.turn] ?? Infinity);
    const delay = pause(left < TIME_TROUBLE ? 0 : timeToSettle() + MIN_REPLY_DELAY);
    try {
      const play = { level: settings.level, clock: clock && /** @type {[number, number]} */ ([left, clock.increment]) };
      const booked = settings.drill ? await bookReply(store, ply) : null;
      if (!isWanted()) return;
      const move = booked ?? (await client.search(settings.opponent ?? 0, line, { play }))?.best;
      await delay;
      if (move && isWanted()) store.answer(ply, move);
    } catch (error) {
      if (!isWanted()) return;
      store.setEngineFailed(true);
      notices.fault(error, () => store.setEngineFailed(false));
    }
  });
  considerDraws(store);
}

/** An offer stands until it is answered, and is judged by the latest position. @param {Store} store */
function considerDraws(store) {
  const judge = store.services.newEngine();
  const offeredAt = () => store.isDrawOffered && !store.isOffline && store.tree.root.end.state && store.tree.root.end;
  follow(
    store,
    () => [offeredAt(), store.engineSide],
    async (isWanted) => {
      const end = offeredAt();
      if (!end) return judge.release();
      const line = store.tree.lineTo(end);
      const offer = { line, engine_is_white: store.engineSide === "white" };
      try {
        const report = await judge.search(store.ourEngine, line, { review: { second: true } });
        const isAccepted = report && (await store.ask("offer-draw", { ...offer, score: report.lines[0]?.score ?? 0 }));
        if (isWanted()) store.answerOffer(end, Boolean(isAccepted));
      } catch (error) {
        if (!isWanted()) return;
        store.answerOffer(end, null);
        store.services.notices.fault(error, () => store.propose("draw"));
      }
    },
  );
}
