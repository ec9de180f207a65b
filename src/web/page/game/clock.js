// A game's clocks.

import { otherSide, winFor } from "../format.js";

/** @import { Session } from "./session.js" */
/** @import { Tree } from "./tree.js" */

const TICK = 100;

/**
 * @param {Tree} tree
 * @param {number} seconds For each side; 0 for no clock.
 * @param {number} increment The seconds that each move earns.
 */
export function setClock(tree, seconds, increment) {
  if (seconds === 0) return;
  const base = 1000 * seconds;
  tree.clock = { base, increment: 1000 * increment, left: { white: base, black: base } };
  tree.setTags({ TimeControl: `${seconds}+${increment}` });
}

/**
 * Runs the clock of the side to move, from the first move on and only in Play.
 * @param {Session} session
 * @param {(running: Side | null) => void} onTick
 */
export function runClocks(session, onTick) {
  /** @type {{ clock: Clock, side: Side, since: number } | null} */
  let running = null;
  let timer = 0;
  const charge = () => {
    if (!running) return;
    const { clock, side, since } = running;
    running.since = performance.now();
    clock.left[side] = Math.max(0, clock.left[side] - (running.since - since));
  };
  const tick = () => {
    charge();
    onTick(running?.side ?? null);
    if (running?.clock.left[running.side] === 0) session.declare(winFor(otherSide(running.side)), "time");
  };
  session.subscribe((change) => {
    charge();
    const { tree, ply } = session;
    const { clock } = tree;
    const { end } = tree.root;
    const side = tree.turnAt(end.depth + 1).mover;
    const isMove = change === "entered" || change === "typed" || change === "answered";
    if (clock && isMove && session.isIn("play")) clock.left[otherSide(side)] += clock.increment;
    // The engine does not think while the player looks back.
    const isWaiting = side === session.engineSide && ply !== end;
    const isRunning = session.isIn("play") && session.isLive && end.depth > 0 && !isWaiting;
    running = clock && isRunning ? { clock, side, since: performance.now() } : null;
    clearInterval(timer);
    if (running) timer = setInterval(tick, TICK);
    onTick(running?.side ?? null);
  });
}
