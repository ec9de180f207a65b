// What the player has chosen, beside the game itself.

/**
 * @typedef {object} Settings
 * @property {"play" | "analyse"} mode
 * @property {number | null} opponent An engine's place in the site's list, or `null` for another person.
 * @property {Side} side The person's, against an engine.
 * @property {number} level
 * @property {boolean} drill Whether the engine plays the book's replies while there are any.
 * @property {number} analyst The engine that analyses.
 * @property {number} lines How many it gives; 0 turns it off.
 * @property {boolean} explorer Whether the book's moves are shown beside the analysis.
 * @property {boolean} threat Whether the threat is shown.
 * @property {boolean} flipped
 */

export const MIN_LEVEL = -1;
export const MAX_LEVEL = 20;
export const MAX_LINES = 5;
/** @type {Settings} */
export const DEFAULT_SETTINGS = {
  mode: "play",
  opponent: 0,
  side: "white",
  level: 5,
  drill: false,
  analyst: 0,
  lines: 3,
  explorer: true,
  threat: false,
  flipped: false,
};
