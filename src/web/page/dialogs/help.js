// The rules in force, and the keys.

import { callApi } from "../backend.js";
import { html, byId } from "../dom.js";
import { Dialog } from "./dialog.js";

/** @import { Session } from "../game/session.js" */

/** @param {Session} session */
export function setUpHelp(session) {
  new Dialog("keys-dialog", "show-keys");
  new Dialog("rules-dialog", "show-rules", async () => {
    const sections = await callApi("rules", { ...session.setup, fen: null, moves: [] });
    byId("rules-title").textContent = byId("game-title").textContent;
    byId("rules").replaceChildren(
      ...sections.flatMap(({ heading, sentences }) => [html("h3", {}, heading), html("p", {}, sentences.join(" "))]),
    );
  });
}
