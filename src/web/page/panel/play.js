// The buttons of Play: hints, taking back, resigning and offering a draw.

import { onClick, byId } from "../dom.js";
import { follow } from "../game/follow.js";
import { clearNotice, showNotice } from "../notice.js";
import { cancelTurn } from "./board-view.js";

/** @import { QirkatBoard } from "../board/board.js" */
/** @import { Store } from "../game/store.js" */

/** @param {Store} store @param {QirkatBoard} board */
export function setUpPlay(store, board) {
  const client = store.services.newEngine();
  const hint = onClick("hint", async () => {
    if (!store.isHumanTurn) return;
    const { ply, line, settings } = store;
    try {
      const best = (await client.search(settings.opponent ?? 0, line, "hint"))?.best;
      if (!best || !store.isAt(ply)) return;
      clearNotice();
      if (!board.entry.moves.includes(best)) cancelTurn(board);
      board.arrows = [best];
      byId("detail").textContent = `Hint: ${best}`;
    } catch (error) {
      showNotice(error);
    }
  });
  follow(
    store,
    () => [store.target, store.isIn("play"), store.settings.opponent],
    () => client.release(),
  );

  const takeBack = onClick("take-back", () => cancelTurn(board) || store.takeBack());
  const endings = [
    onClick("resign", () => store.propose("resign")),
    onClick("offer-draw", () => store.propose("draw")),
  ];
  store.subscribe(() => {
    hint.ariaDisabled = String(!store.isHumanTurn);
    takeBack.ariaDisabled = String(!store.lastOwnMove && !store.isFlagDown);
    for (const control of endings) control.ariaDisabled = String(!store.isLive);
  });
}
