// The types of the games and the rules, from the engine's own list of them.

import { answerer } from "../lib/instance.js";

/** @typedef {{ name: string, label: string, choices: string[][] }} Rule */

/** @param {string[]} words @returns {string} */
const oneOf = (words) => words.map((word) => JSON.stringify(word)).join(" | ");

/** @param {Rule} rule @returns {string} */
function property({ name, label, choices }) {
  const words = choices.map(([word]) => word);
  const type = words.length === 0 ? "number" : words.includes("true") ? "boolean" : oneOf(words);
  return ` * @property {${type}} [${name}] ${label}.`;
}

/** @param {BufferSource} engine @returns {string} A module that has only types. */
export function namesModule(engine) {
  const unused = () => 0;
  const ask = answerer(new WebAssembly.Module(engine), "page_endpoints", { now: unused, poll: unused, load: unused });
  /** @type {{ name: string, options: Rule[] }[]} */
  const games = JSON.parse(ask(JSON.stringify(["site", "null"])).text).games;
  const rules = new Set(games.flatMap(({ options }) => options.map(property)));
  const game = `/** @typedef {${oneOf(games.map(({ name }) => name))}} Game */`;
  return [game, "/**", " * @typedef {object} Rules", ...rules, " */", "export {};", ""].join("\n");
}
