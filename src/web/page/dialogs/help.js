// The rules in force, and the keys.

import { html, byId } from "../dom.js";
import { Dialog } from "./dialog.js";

/** @import { Store } from "../game/store.js" */

/** @param {Store} store */
export function setUpHelp(store) {
  new Dialog("keys-dialog", "show-keys");
  new Dialog("rules-dialog", "show-rules", async () => {
    const sections = await store.ask("rules", { ...store.setup, fen: null, moves: [] });
    byId("rules-title").textContent = byId("game-title").textContent;
    byId("rules").replaceChildren(
      ...sections.flatMap(({ heading, sentences }) => [html("h3", {}, heading), html("p", {}, sentences.join(" "))]),
    );
  });
}
