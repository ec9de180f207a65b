// The game's name, and the two players above and below the board.

import { html, byId, svg } from "../dom.js";
import { otherSide, resultText } from "../format.js";

/** @import { Session } from "../game/session.js" */

/** @param {Session} session */
export function showPlayers(session) {
  session.subscribe(() => {
    const near = session.settings.flipped ? "black" : "white";
    fill(byId("near-player"), session, near);
    fill(byId("far-player"), session, otherSide(near));
    const title = session.game?.title ?? "";
    const isChanged = Object.keys(session.tree.setup.rules).length > 0;
    byId("game-title").textContent = isChanged ? `${title}, rules changed` : title;
    document.title = `${title} · Qirkat`;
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
    !result && state.turn === side ? html("span", { class: "tag turn" }, "to move") : "",
  );
}
