// The game's name, and the two players above and below the board.

import { html, byId } from "../dom.js";
import { clockText, otherSide, resultText } from "../format.js";
import { keepTime } from "../game/timekeeper.js";

/** @import { Store } from "../game/store.js" */

const LOW_TIME = 10_000;

/** @param {Store} store */
export function showPlayers(store) {
  const showClocks = () => {
    const { clock } = store.tree;
    if (!clock) return;
    for (const side of /** @type {const} */ (["white", "black"])) {
      const face = byId(`${side}-clock`);
      face.textContent = clockText(clock.left[side]);
      face.classList.toggle("running", side === store.runningSide);
      face.classList.toggle("low", clock.left[side] < LOW_TIME);
    }
  };
  store.subscribe(() => {
    const near = store.settings.flipped ? "black" : "white";
    fill(byId("near-player"), store, near);
    fill(byId("far-player"), store, otherSide(near));
    const title = store.game?.title ?? "";
    const isChanged = Object.keys(store.setup.rules).length > 0;
    byId("game-title").textContent = isChanged ? `${title}, rules changed` : title;
    document.title = `${title} · Qirkat`;
    showClocks();
  });
  keepTime(store, showClocks);
}

/**
 * @param {HTMLElement} strip
 * @param {Store} store
 * @param {Side} side
 */
function fill(strip, store, side) {
  const { state, result } = store;
  const men = state.men.filter((man) => man.side === side).length;
  const lead = 2 * men - state.men.length;
  const points = result && resultText(result).split("–")[side === "white" ? 0 : 1];
  strip.replaceChildren(
    html("span", { class: `portrait ${side}`, role: "img", "aria-label": side }),
    html("bdi", { class: "name" }, store.nameOf(side)),
    html("span", { class: "count" }, `${men} ${men === 1 ? "man" : "men"}${lead > 0 ? ` (+${lead})` : ""}`),
    points ? html("span", { class: "tag" }, points) : "",
    !result && state.turn === side && !store.tree.clock ? html("span", { class: "tag turn" }, "to move") : "",
    store.tree.clock ? html("span", { id: `${side}-clock`, class: "tag clock", role: "timer" }) : "",
  );
}
