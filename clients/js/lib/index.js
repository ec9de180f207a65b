/** @typedef {import("./board.js").BoardSetup} BoardSetup */
/** @typedef {import("./board.js").Game} Game */
/** @typedef {import("./board.js").Outcome} Outcome */
/** @typedef {import("./board.js").Rules} Rules */
/** @typedef {import("./board.js").Side} Side */
/** @typedef {import("./engine.js").SearchOptions} SearchOptions */
/** @typedef {import("./engine.js").SearchResult} SearchResult */
/** @typedef {import("./engine.js").Info} Info */
/** @typedef {import("./state.js").State} State */

export { Board } from "./board.js";
export { Engine } from "./engine.js";
