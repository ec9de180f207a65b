// Which lessons and puzzles this browser has solved.

const KEY = "qirkat-puzzles";
const VERSION = 1;

/** @typedef {"solved" | "helped"} Success `helped` is after a hint or a wrong move. */

/**
 * It is read afresh each time, since another tab may have added to it.
 * @returns {{ version: number, game?: string, solved: Record<string, Success> }}
 */
function read() {
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? "null");
    if (stored?.version === VERSION && stored.solved instanceof Object) return stored;
  } catch {
    // A browser that blocks storage still gets its puzzles.
  }
  return unsaved;
}

/** Stands in where nothing can be stored. */
let unsaved = { version: VERSION, solved: {} };

/** @param {ReturnType<typeof read>} progress */
function write(progress) {
  unsaved = progress;
  try {
    // What a later version has stored is not ours to replace.
    if (!/^\{"version":([2-9]|\d\d)/.test(localStorage.getItem(KEY) ?? ""))
      localStorage.setItem(KEY, JSON.stringify(progress));
  } catch {
    // It then lasts as long as the page.
  }
}

/** By FEN, so that it outlasts a change in the puzzles' order. */
export const successes = () => read().solved;

export const lastGame = () => read().game;

/** @param {string} game */
export const rememberGame = (game) => write({ ...read(), game });

/** @param {string} fen @param {Success} success */
export function rememberSuccess(fen, success) {
  const progress = read();
  if (progress.solved[fen] !== "solved") write({ ...progress, solved: { ...progress.solved, [fen]: success } });
}
