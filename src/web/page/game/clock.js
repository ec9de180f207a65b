// A game's clocks.

/** @import { Tree } from "./tree.js" */

/** What a side gets whose loss on time is taken back, unless it began with less. */
const GRACE = 60_000;
/** An increment is not taken back from a clock that would then show less than this. */
const RESERVE = 10_000;

/**
 * @param {Tree} tree
 * @param {number} seconds For each side; 0 for no clock.
 * @param {number} increment The seconds that each move earns.
 */
export function setClock(tree, seconds, increment) {
  if (seconds === 0) return;
  const base = 1000 * seconds;
  tree.clock = { base, increment: 1000 * increment, left: { white: base, black: base }, paid: { white: 0, black: 0 } };
  tree.setTags({ TimeControl: `${seconds}+${increment}` });
}

/**
 * Gives each side one increment for each timed move that it has in the main line, however the line came to be.
 * @param {Tree} tree
 * @param {Clock} clock
 */
export function settleIncrements(tree, { left, paid, increment }) {
  const earned = { white: 0, black: 0 };
  for (const { isTimed, depth } of tree.root.end.path) earned[tree.turnAt(depth).mover] += Number(isTimed);
  for (const side of /** @type {const} */ (["white", "black"])) {
    const canGiveBack = Math.max(0, Math.floor((left[side] - RESERVE) / (increment || 1)));
    const owed = left[side] > 0 ? Math.max(earned[side] - paid[side], -canGiveBack) : 0;
    left[side] += owed * increment;
    paid[side] += owed;
  }
}

/** Lets a game go on after a loss on time, and says who got time for that. @param {Clock} clock */
export function revive({ base, left }) {
  const side = /** @type {const} */ (["white", "black"]).find((one) => left[one] === 0);
  if (side) left[side] = Math.min(base, GRACE);
  return side;
}
