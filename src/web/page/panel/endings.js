// Resigning, and offering a draw.

import { callApi } from "../backend.js";
import { button, onClick } from "../dom.js";
import { EngineClient } from "../engine-client.js";
import { capitalise, otherSide, winFor } from "../format.js";
import { showNews, showNotice } from "../notice.js";
import { setStatus } from "../status.js";

/** @import { Session } from "../game/session.js" */

/** @param {Session} session */
export function setUpEndings(session) {
  const client = new EngineClient();
  /** Of two people, the one who is to move in the game, whatever position is shown. */
  const speaker = () =>
    session.engineSide ? session.settings.side : session.tree.turnAt(session.tree.root.end.depth + 1).mover;
  const agree = () => session.declare("1/2-1/2", "agreement");

  const askPerson = () => {
    const actions = [
      button("Accept", agree, { class: "primary" }),
      button("Decline", () => session.notify("adjusted")),
    ];
    setStatus({ headline: `${capitalise(speaker())} offers a draw`, actions });
  };
  const askEngine = async () => {
    const { tree, engineSide } = session;
    const { end } = tree.root;
    const line = tree.lineTo(end);
    const report = await client.search(session.ourEngine, line, { review: { second: true } });
    if (!report) return;
    client.release();
    const offer = { line, score: report.lines[0]?.score ?? 0, engine_is_white: engineSide === "white" };
    const isAccepted = await callApi("offer-draw", offer);
    // An offer lapses with the next move.
    if (isAccepted && session.tree.root.end === end) await agree();
    else if (session.tree === tree)
      showNews(`${session.site.engines[session.settings.opponent ?? 0]} declines the draw`);
  };

  const buttons = [
    onClick("resign", () => session.declare(winFor(otherSide(speaker())), "resignation")),
    onClick("offer-draw", () => session.isLive && (session.engineSide ? askEngine().catch(showNotice) : askPerson())),
  ];
  session.subscribe(() => buttons.forEach((control) => (control.ariaDisabled = String(!session.isLive))));
}
