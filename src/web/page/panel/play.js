// Playing a game: the engine's moves, hints and taking back.

import { onClick, byId } from "../dom.js";
import { EngineClient } from "../engine-client.js";
import { clearNotice, showNotice } from "../notice.js";
import { setStatus } from "../status.js";

/** @import { Board } from "../board/board.js" */
/** @import { MoveInput } from "../board/move-input.js" */
/** @import { Session } from "../game/session.js" */

/** An answer that comes sooner after the last move has landed is hard to follow. */
const MIN_REPLY_DELAY = 250;
/** With less than this on its clock, the engine cannot afford to wait. */
const TIME_TROUBLE = 30_000;

/**
 * @param {Session} session
 * @param {Board} board
 * @param {MoveInput} moveInput
 */
export function setUpPlay(session, board, moveInput) {
  const client = new EngineClient();
  /** Counts the session's changes, each of which makes an answer on its way stale. */
  let changes = 0;

  const answer = async () => {
    const { opponent, level } = session.settings;
    const { clock } = session.tree;
    const left = Math.floor(clock?.left[session.state.turn] ?? Infinity);
    const delay = left < TIME_TROUBLE ? 0 : board.men.timeToSettle + MIN_REPLY_DELAY;
    const [asked, earliest] = [changes, performance.now() + delay];
    setStatus({ headline: `${session.site.engines[opponent ?? 0]} is thinking…` });
    try {
      const report = await client.search(opponent ?? 0, session.line, {
        play: { level, clock: clock && [left, clock.increment] },
      });
      await new Promise((resolve) => setTimeout(resolve, earliest - performance.now()));
      const isWanted = asked === changes && session.target === session.ply;
      if (report?.best && isWanted) await session.play(report.best, "answered");
    } catch (error) {
      setStatus({ headline: "The engine has not moved" });
      showNotice(error, answer);
    }
  };

  const hint = onClick("hint", async () => {
    if (!session.isHumanTurn) return;
    try {
      const report = await client.search(session.settings.opponent ?? 0, session.line, "hint");
      if (!report?.best) return;
      clearNotice();
      if (!moveInput.entry.allows(report.best)) moveInput.cancel();
      board.suggest([session.state.moves.find(({ move }) => move === report.best)]);
      byId("detail").textContent = `Hint: ${report.best}`;
    } catch (error) {
      showNotice(error);
    }
  });

  const lastHumanMove = () => {
    const { tree, ply, settings } = session;
    if (tree.isRecord) return undefined;
    return ply.path.findLast(({ depth }) => settings.opponent === null || tree.turnAt(depth).mover === settings.side);
  };
  onClick("take-back", () => {
    const ply = lastHumanMove();
    if (!moveInput.cancel() && ply) session.cut(ply);
  });

  session.subscribe((change) => {
    changes += 1;
    hint.ariaDisabled = String(!session.isHumanTurn);
    byId("take-back").ariaDisabled = String(!lastHumanMove());
    // A new game gets a new process, with a new seed.
    if (change === "opened" || !session.isIn("play")) client.release();
    else client.cancel();
    const isLatest = session.ply.children.length === 0 || change === "entered" || change === "typed";
    if (session.state.turn === session.engineSide && !session.result && isLatest) answer();
  });
}
