// Where a tournament's pages get their figures. A site that needs no server has `stored-source.js` in this file's place.

import { callApi } from "../backend.js";

/** Whether the tournament may change, and there is a board to analyse on. @type {boolean} */
export const IS_LIVE = true;

/**
 * `null` if its stamp is still the one that was `seen`.
 * @param {string | null} folder
 * @param {string | null} seen
 */
export const readOverview = (folder, seen) => callApi("standings", { folder, seen });

/**
 * Some games, with the one that is asked for among them.
 * @param {string | null} folder
 * @param {number} number
 */
export const readReplays = (folder, number) => callApi("replays", { folder, number });
