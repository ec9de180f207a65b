// What the address asks for, and links that ask for something else.

import { html } from "../dom.js";

const FIELDS = /** @type {const} */ (["in", "view", "engine", "opponent", "result", "ending", "page", "replay", "at"]);

/** @typedef {Partial<Record<(typeof FIELDS)[number], string | null>>} Query */

/** @returns {Query} */
export function currentQuery() {
  const given = new URLSearchParams(location.hash.slice(1));
  if ((given.get("v") ?? "1") !== "1") throw new Error("this address was made by another version of Qirkat");
  return Object.fromEntries(FIELDS.map((field) => [field, given.get(field)]));
}

/** It stays in the same tournament unless the query has its own `in`. @param {Query} query */
export function hashOf(query) {
  const whole = { in: new URLSearchParams(location.hash.slice(1)).get("in"), ...query };
  const given = FIELDS.flatMap((field) => (whole[field] ? [[field, whole[field]]] : []));
  return `#${new URLSearchParams([["v", "1"], ...given])}`;
}

/**
 * @param {Query} query
 * @param {...(Node | string)} children
 */
export const link = (query, ...children) => html("a", { href: hashOf(query) }, ...children);

/** @param {string} name */
export const engineLink = (name) => link({ engine: name }, html("bdi", {}, name));
