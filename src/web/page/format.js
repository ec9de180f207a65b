// Formats sides, scores and endings for the player.

/** From here up a score is no estimate, but a win whose length is not known. */
const MIN_KNOWN_WIN = 10_000;

/** @param {Side} side @returns {Side} */
export const otherSide = (side) => (side === "white" ? "black" : "white");

/** @param {string} text */
export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {unknown} cause An error or its text. */
export function sentence(cause) {
  const words = cause instanceof Error ? cause.message : String(cause);
  const text = /^[a-z]+[ ,:]/.test(words) ? capitalise(words) : words; // The name of a point or a file keeps its case.
  return /[.?!]$/.test(text) ? text : `${text}.`;
}

/** @param {string} result As in PGN. */
export const resultText = (result) => result.replaceAll("1/2", "½").replace("-", "–");

/** The result as in PGN, if the rules end the game here. @param {State} state */
export const resultOf = (state) => ({ none: null, draw: "1/2-1/2", p1win: "1-0", p2win: "0-1" })[state.result];

/** @param {string} result As in PGN. */
export const winnerText = (result) => ({ "1-0": "White wins", "0-1": "Black wins" })[result] ?? "A draw";

/** @param {State} state A finished game. */
export function reasonText(state) {
  const reasons = new Map([
    ["captured", "every enemy man is taken"],
    ["blocked", `${capitalise(state.turn)} has no move`],
    ["walled-in", "some men are walled in, and can neither move nor be taken"],
    ["repetition", "the position stands for the third time"],
    ["quiet-limit", "too many turns have passed without a capture"],
  ]);
  return reasons.get(state.reason) ?? state.reason;
}

/** @param {State} state @returns {Score | null} */
export const finalScore = (state) => ({ none: null, draw: 0, p1win: "+M0", p2win: "-M0" })[state.result];

/** In men, or `#3` for a forced win in three moves. @param {Score} score */
export function scoreText(score) {
  if (typeof score === "number" && Math.abs(score) >= MIN_KNOWN_WIN) return score > 0 ? "+Win" : "−Win";
  if (typeof score === "number")
    return `${score > 0 ? "+" : score < 0 ? "−" : ""}${(Math.abs(score) / 100).toFixed(2)}`;
  const moves = Math.ceil(Number(score.slice(2)) / 2);
  const isWhites = score.startsWith("+");
  return moves === 0 ? resultText(isWhites ? "1-0" : "0-1") : `#${isWhites ? "" : "−"}${moves}`;
}

/** How much of a bar is White's, from 0 to 1. @param {Score} score */
export function whiteShare(score) {
  if (typeof score === "string") return score.startsWith("+") ? 1 : 0;
  return 0.5 + 0.47 * Math.tanh(score / 300);
}
