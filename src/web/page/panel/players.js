// The game's name, and the two players above and below the board.

import { html, byId, svg } from "../dom.js";
import { clockText, otherSide, resultText } from "../format.js";
import { runClocks } from "../game/clock.js";

/** @import { Session } from "../game/session.js" */

const LOW_TIME = 10_000;

/** @param {Session} session */
export function showPlayers(session) {
  session.subscribe(() => {
    const near = session.settings.flipped ? "black" : "white";
    fill(byId("near-player"), session, near);
    fill(byId("far-player"), session, otherSide(near));
    const title = session.game?.title ?? "";
    const isChanged = Object.keys(session.setup.rules).length > 0;
    byId("game-title").textContent = isChanged ? `${title}, rules changed` : title;
    document.title = `${title} · Qirkat`;
  });
  runClocks(session, (running) => {
    const { clock } = session.tree;
    if (!clock) return;
    for (const side of /** @type {const} */ (["white", "black"])) {
      const face = byId(`${side}-clock`);
      face.textContent = clockText(clock.left[side]);
      face.classList.toggle("running", side === running);
      face.classList.toggle("low", clock.left[side] < LOW_TIME);
    }
  });
}

/**
 * @param {HTMLElement} strip
 * @param {Session} session
 * @param {Side} side
 */
function fill(strip, session, side) {
  const { state, result } = session;
  const men = state.men.filter((man) => man.side === side).length;
  const lead = 2 * men - state.men.length;
  const points = result && resultText(result).split("–")[side === "white" ? 0 : 1];
  const portrait = svg("use", { href: `#${side}-man` });
  strip.replaceChildren(
    svg("svg", { viewBox: "-40 -40 80 80", role: "img", "aria-label": side }, portrait),
    html("bdi", { class: "name" }, session.nameOf(side)),
    html("span", { class: "count" }, `${men} ${men === 1 ? "man" : "men"}${lead > 0 ? ` (+${lead})` : ""}`),
    points ? html("span", { class: "tag" }, points) : "",
    !result && state.turn === side && !session.tree.clock ? html("span", { class: "tag turn" }, "to move") : "",
    session.tree.clock ? html("span", { id: `${side}-clock`, class: "tag clock", role: "timer" }) : "",
  );
}
