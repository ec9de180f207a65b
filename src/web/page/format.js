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

/** @param {Side} side @returns {string} As in PGN. */
export const winFor = (side) => (side === "white" ? "1-0" : "0-1");

/** @param {State} state A finished game. */
export function reasonText({ reason, turn, rules, men }) {
  const reasons = new Map([
    ["captured", "every enemy man is taken"],
    ["blocked", `${capitalise(turn)} has no move`],
    ["walled-in", "some men are walled in, and can neither move nor be taken"],
    ["repetition", "the position stands for the third time"],
    ["quiet-limit", `${rules.QuietLimit} turns have passed without a capture`],
  ]);
  const rule = { blocked: rules.Blocked, repetition: rules.Stalled, "quiet-limit": rules.Stalled }[reason];
  const white = men.filter(({ side }) => side === "white").length;
  const count = `, so the men are counted: White has ${white} and Black ${men.length - white}`;
  return (reasons.get(reason) ?? reason) + (rule === "count" ? count : "");
}

const FORFEITS = new Map([
  ["crash", "crashed"],
  ["illegal-move", "made an illegal move"],
  ["time", "ran out of time"],
  ["unresponsive", "stopped answering"],
]);

/** @param {string | undefined} reason A record's word for how a game ended. */
export const isForfeit = (reason) => FORFEITS.has(reason ?? "");

/**
 * `null` unless the game was forfeited.
 * @param {string} loser
 * @param {string | undefined} reason
 * @param {string | null | undefined} detail
 */
export function forfeitText(loser, reason, detail) {
  // The marks keep a name in a script such as Hebrew from turning the words beside it round.
  const name = /^[ -~]*$/.test(loser) ? loser : `\u2068${loser}\u2069`;
  return isForfeit(reason) ? `${name} ${FORFEITS.get(reason ?? "")}${detail ? `: ${detail}` : ""}` : null;
}

/**
 * Why a game ended that the rules did not end.
 * @param {string} result As in PGN.
 * @param {string | undefined} reason Its record's word for that.
 */
export function declaredText(result, reason) {
  const loser = result === "1-0" ? "Black" : "White";
  const isDrawn = result === "1/2-1/2";
  if (reason === "agreement" && isDrawn) return "the players agreed to it";
  if (reason === "resignation" && !isDrawn) return `${loser} resigned`;
  return reason ? `as recorded: ${reason}` : "as recorded";
}

/** As in `a2a3`, or `c1×a3` for a capture round the loops. @param {string} move @param {boolean | null} isCapture @param {State | null} state */
export const moveText = (move, isCapture, state) =>
  isCapture && state?.loops.length ? move.replace(/^(..)\W?x?/, "$1×") : move;

/** As in `4:05`, or `0:09.3` near the end. @param {number} milliseconds */
export function clockText(milliseconds) {
  const seconds =
    milliseconds < 10_000 ? (Math.floor(milliseconds / 100) / 10).toFixed(1) : Math.floor(milliseconds / 1000) % 60;
  return `${Math.floor(milliseconds / 60_000)}:${Number(seconds) < 10 ? "0" : ""}${seconds}`;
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

/** @param {Side} side @param {Score} score */
export function isKnownWinFor(side, score) {
  if (typeof score === "string") return score.startsWith(side === "white" ? "+" : "-");
  return (side === "white" ? score : -score) >= MIN_KNOWN_WIN;
}

/**
 * How much of a bar is White's, from 0 to 1. It is a scale for scores and not a chance: the review's curve is full at
 * three men, and a graph must still tell that lead from one of six, and both from a forced win.
 * @param {Score} score
 */
export function whiteShare(score) {
  if (typeof score === "string") return score.startsWith("+") ? 1 : 0;
  return 0.5 + 0.47 * Math.tanh(score / 300);
}
