// The rules in force, and the keys.

import { ask } from "../api.js";
import { html, part } from "../dom.js";
import { Dialog } from "./dialog.js";

/** @import { Session } from "../game/session.js" */

/** @param {Session} session */
export function offerHelp(session) {
  new Dialog("keys-dialog", "show-keys");
  new Dialog("rules-dialog", "show-rules", async () => {
    const sections = await ask("rules", { ...session.tree.setup, moves: [] });
    part("rules-title").textContent = part("game-title").textContent;
    part("rules").replaceChildren(
      ...sections.flatMap(({ heading, sentences }) => [html("h3", {}, heading), html("p", {}, sentences.join(" "))]),
    );
  });
}
