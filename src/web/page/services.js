// All that the store and the code beside it use of the world. Their tests give them others.

import { callApi } from "./backend.js";
import { EngineClient } from "./engine-client.js";
import { clearNotice, showNews, showNotice } from "./notice.js";

/** @typedef {typeof SERVICES} Services */

export const SERVICES = {
  ask: callApi,
  newEngine: () => new EngineClient(),
  random: () => Math.random(),
  /** In milliseconds. */
  now: () => performance.now(),
  /** @param {number} milliseconds @returns {Promise<void>} */
  pause: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)),
  notices: { fault: showNotice, news: showNews, clear: clearNotice },
};
