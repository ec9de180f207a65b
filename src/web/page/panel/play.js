// Playing a game: the opponent and its moves, hints and taking back.

import { typedById, onClick, byId } from "../dom.js";
import { EngineClient } from "../engine-client.js";
import { MAX_LEVEL } from "../game/session.js";
import { showNotice } from "../notice.js";
import { setStatus } from "./status.js";

/** @import { Board } from "../board/board.js" */
/** @import { Session } from "../game/session.js" */

/** An answer that comes sooner after the last move has landed is hard to follow. */
const MIN_REPLY_DELAY = 250;
const LEVEL_NAMES = new Map([
  [0, "0, a beginner"],
  [MAX_LEVEL, `${MAX_LEVEL}, full strength`],
]);

/**
 * @param {Session} session
 * @param {Board} board
 */
export function setUpPlay(session, board) {
  const client = new EngineClient();
  /** Counts the session's changes, each of which makes an answer on its way stale. */
  let changes = 0;

  const answer = async () => {
    const { opponent, level } = session.settings;
    const [asked, earliest] = [changes, performance.now() + board.men.timeToSettle + MIN_REPLY_DELAY];
    setStatus({ headline: `${session.site.engines[opponent ?? 0]} is thinking…` });
    try {
      const report = await client.search(opponent ?? 0, session.line, { play: { level } });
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
      if (!report) return;
      board.suggest([session.state.moves.find(({ move }) => move === report.best)]);
      byId("detail").textContent = `Hint: ${report.best}`;
    } catch (error) {
      showNotice(error);
    }
  });

  const lastHumanMove = () =>
    session.ply.path.findLast(({ depth }) => session.tree.turnAt(depth).mover !== session.engineSide);
  const takeBack = onClick("take-back", () => {
    const ply = lastHumanMove();
    if (ply) session.cut(ply);
  });

  session.subscribe((change) => {
    changes += 1;
    hint.ariaDisabled = String(!session.isHumanTurn);
    takeBack.ariaDisabled = String(!lastHumanMove());
    // A new game gets a new process, with a new seed.
    if (change === "opened" || !session.isIn("play")) client.release();
    else client.cancel();
    const isLatest = session.ply.children.length === 0 || change === "entered" || change === "typed";
    if (session.state.turn === session.engineSide && !session.result && isLatest) answer();
  });
  setUpOpponents(session);
}

/** @param {Session} session */
function setUpOpponents(session) {
  const [opponent, side, level] = ["opponent", "side", "level"].map((id) => typedById(id, HTMLSelectElement));
  opponent.prepend(...session.site.engines.map((name, number) => new Option(name, String(number))));
  for (let number = 0; number <= MAX_LEVEL; number++) {
    level.add(new Option(LEVEL_NAMES.get(number) ?? String(number), String(number)));
  }
  opponent.addEventListener("change", () => {
    session.adjust({ opponent: opponent.value === "person" ? null : Number(opponent.value) });
  });
  side.addEventListener("change", () => {
    const flipped = side.value === "black";
    session.adjust({ side: flipped ? "black" : "white", flipped });
  });
  level.addEventListener("change", () => session.adjust({ level: Number(level.value) }));
  session.subscribe(() => {
    const { settings } = session;
    opponent.value = String(settings.opponent ?? "person");
    side.value = settings.side;
    level.value = String(settings.level);
    side.disabled = level.disabled = settings.opponent === null;
  });
}
