/**
 * @typedef {object} Info One line of play, as an `info` line reports it.
 * @property {number} depth
 * @property {number} multipv 1 for the best line.
 * @property {{ cp: number } | { mate: number }} score For the side to move: hundredths of a man, or the moves to a
 *   forced end, which are negative if it loses.
 * @property {number} nodes
 * @property {number} nps
 * @property {number} time In milliseconds.
 * @property {string[]} pv
 */

/** @param {string} line It begins with `info depth`. @returns {Info} */
export function readInfo(line) {
  const [figures, pv] = line.split(" pv ").map((part) => part.split(" "));
  const figure = (/** @type {string} */ key) => Number(figures[figures.indexOf(key) + 1]);
  return {
    depth: figure("depth"),
    multipv: figure("multipv"),
    score: figures.includes("mate") ? { mate: figure("mate") } : { cp: figure("cp") },
    nodes: figure("nodes"),
    nps: figure("nps"),
    time: figure("time"),
    pv: pv ?? [],
  };
}
