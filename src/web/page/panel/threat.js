// Show threat: what the opponent would do if it were to move.

import { byId, onClick } from "../dom.js";
import { follow } from "../game/follow.js";
import { capitalise, moveText, otherSide } from "../format.js";
import { showNotice } from "../notice.js";

/** @import { QirkatBoard } from "../board/board.js" */
/** @import { Store } from "../game/store.js" */

/** @param {Store} store @param {QirkatBoard} board */
export function showThreats(store, board) {
  const client = store.services.newEngine();
  const control = onClick("threat", () => store.adjust({ threat: !store.settings.threat }));
  const shownAt = () => store.settings.threat && store.isHumanTurn && !store.isOffline && store.ply;

  /** The engine's choice first, and then every other capture, which a beginner is as likely to miss. @param {() => boolean} isWanted */
  const findThreats = async (isWanted) => {
    const passed = await store.ask("pass", store.line);
    const { moves } = await store.ask("state", passed);
    if (!isWanted() || moves.length === 0) return [];
    const best = (await client.search(store.ourEngine, passed, "hint"))?.best;
    const captures = moves.filter(({ move, captures }) => captures.length > 0 && move !== best);
    return [...moves.filter(({ move }) => move === best), ...captures];
  };

  follow(
    store,
    () => [shownAt(), store.settings.threat],
    async (isWanted) => {
      const { state, settings } = store;
      const say = (/** @type {string} */ text) => (byId("threat-words").textContent = text);
      control.ariaPressed = String(settings.threat);
      byId("threat-words").hidden = !settings.threat;
      board.threats = [];
      say(shownAt() ? "Looking for a threat…" : "");
      if (!shownAt()) return settings.threat ? client.cancel() : client.release();
      try {
        const threats = await findThreats(isWanted);
        if (!isWanted()) return;
        board.threats = threats;
        const [best, ...others] = threats.map(({ move, captures }) => moveText(move, captures.length > 0, state));
        const opponent = capitalise(otherSide(state.turn));
        const also = others.length > 0 ? ` It could also capture by ${others.join(", ")}.` : "";
        say(best ? `If it were to move, ${opponent} would play ${best}.${also}` : `${opponent} would have no move.`);
      } catch (error) {
        if (!isWanted()) return;
        say("");
        showNotice(error);
      }
    },
  );
}
