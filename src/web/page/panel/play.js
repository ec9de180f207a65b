// Playing a game: the opponent and its moves, hints and taking back.

import { find, onClick, part } from "../dom.js";
import { EngineLink } from "../engine.js";
import { TOP_LEVEL } from "../game/session.js";
import { say } from "../notice.js";
import { setStatus } from "./status.js";

/** @import { Board } from "../board/board.js" */
/** @import { Session } from "../game/session.js" */

/** An answer that comes sooner after the last move has landed is hard to follow. */
const BREATH = 250;
const LEVEL_NAMES = new Map([
  [0, "0, a beginner"],
  [TOP_LEVEL, `${TOP_LEVEL}, full strength`],
]);

/**
 * @param {Session} session
 * @param {Board} board
 */
export function offerPlay(session, board) {
  const link = new EngineLink();
  /** Counts the session's changes, each of which makes an answer on its way stale. */
  let changes = 0;

  const answer = async () => {
    const { opponent, level } = session.settings;
    const [asked, earliest] = [changes, performance.now() + board.men.timeToSettle + BREATH];
    setStatus({ headline: `${session.site.engines[opponent ?? 0]} is thinking…` });
    try {
      const report = await link.order(opponent ?? 0, session.line, { play: { level } });
      await new Promise((resolve) => setTimeout(resolve, earliest - performance.now()));
      const isWanted = asked === changes && session.target === session.ply;
      if (report?.best && isWanted) await session.play(report.best, "answered");
    } catch (error) {
      setStatus({ headline: "The engine has not moved" });
      say(error, answer);
    }
  };

  const hint = onClick("hint", async () => {
    if (!session.isPersonsTurn) return;
    try {
      const report = await link.order(session.settings.opponent ?? 0, session.line, "hint");
      if (!report) return;
      board.suggest([session.state.moves.find(({ move }) => move === report.best)]);
      part("detail").textContent = `Hint: ${report.best}`;
    } catch (error) {
      say(error);
    }
  });

  const personsLastMove = () =>
    session.ply.path.findLast(({ depth }) => session.tree.turnAt(depth).mover !== session.enginesSide);
  const takeBack = onClick("take-back", () => {
    const ply = personsLastMove();
    if (ply) session.cut(ply);
  });

  session.watch((change) => {
    changes += 1;
    hint.ariaDisabled = String(!session.isPersonsTurn);
    takeBack.ariaDisabled = String(!personsLastMove());
    // A new game gets a new process, with a new seed.
    if (change === "opened" || !session.isIn("play")) link.release();
    else link.cancel();
    const isLatest = session.ply.children.length === 0 || change === "entered" || change === "typed";
    if (session.state.turn === session.enginesSide && !session.result && isLatest) answer();
  });
  offerOpponents(session);
}

/** @param {Session} session */
function offerOpponents(session) {
  const [opponent, side, level] = ["opponent", "side", "level"].map((id) => find(id, HTMLSelectElement));
  opponent.prepend(...session.site.engines.map((name, number) => new Option(name, String(number))));
  for (let number = 0; number <= TOP_LEVEL; number++) {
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
  session.watch(() => {
    const { settings } = session;
    opponent.value = String(settings.opponent ?? "person");
    side.value = settings.side;
    level.value = String(settings.level);
    side.disabled = level.disabled = settings.opponent === null;
  });
}
