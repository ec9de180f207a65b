/** @typedef {import("./board.js").BoardSetup} BoardSetup */
/** @typedef {import("./board.js").Outcome} Outcome */
/** @typedef {import("./board.js").Side} Side */
/** @typedef {import("./engine.js").SearchOptions} SearchOptions */
/** @typedef {import("./engine.js").SearchResult} SearchResult */
/** @typedef {import("./info.js").Info} Info */
/** @typedef {import("./state.js").State} State */

export { Board } from "./board.js";
export { Engine } from "./engine.js";
