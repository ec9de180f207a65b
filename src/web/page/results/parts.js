// The cards and tables that every view is made of.

import { html } from "../dom.js";
import { link } from "./query.js";

/** @import { Query } from "./query.js" */

/**
 * A heading, what stands under it, and the class of its cells.
 * @template Row
 * @typedef {[string, (row: Row) => string | number | Node, string?]} Column
 */

const COUNT = new Intl.NumberFormat("en");

/** @param {number} count */
export const figure = (count) => COUNT.format(count);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number | null} share */
export const percent = (share) => (share === null ? "–" : `${(100 * share).toFixed(1)}%`);

/**
 * @param {Node | string} heading
 * @param {...(Node | string)} children
 */
export const card = (heading, ...children) => html("section", {}, html("h3", {}, heading), ...children);

/** @param {...(Node | string)} children */
export const remark = (...children) => html("p", { class: "remark" }, ...children);

/**
 * @template Row
 * @param {string} id
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {(row: Row) => Node | string | null} footnoteOf What stands under a row, across all its columns.
 */
export function table(id, columns, rows, footnoteOf = () => null) {
  const headings = columns.map(([heading, , kind]) => html("th", { scope: "col", class: kind ?? null }, heading));
  const linesOf = (/** @type {Row} */ row) => {
    const cells = columns.map(([, read, kind]) => {
      const content = read(row);
      return html("td", { class: kind ?? null }, typeof content === "number" ? figure(content) : content);
    });
    const footnote = footnoteOf(row);
    // A narrow screen hides the minor columns, and a cell that spanned them would bring them back as empty ones.
    const major = columns.filter(([, , kind]) => !kind?.includes("minor")).length;
    const notes = [
      html("td", { colspan: columns.length, class: "minor" }, footnote ?? ""),
      html(
        "td",
        { colspan: major, class: "brief" },
        footnote instanceof Node ? footnote.cloneNode(true) : (footnote ?? ""),
      ),
    ];
    return [html("tr", {}, ...cells), ...(footnote ? [html("tr", { class: "footnote" }, ...notes)] : [])];
  };
  const body = html("tbody", {}, ...rows.flatMap(linesOf));
  return html("table", { id }, html("thead", {}, html("tr", {}, ...headings)), body);
}

/** @param {number} count @param {Query} filter A count leads to the games that it counts. */
export const countLink = (count, filter) => (count > 0 ? link({ view: "games", ...filter }, figure(count)) : "0");

/**
 * Makes `shown` like `wanted`, and keeps every element that it can, so that a click or the focus on one is not lost.
 * @param {Node} shown
 * @param {Node} wanted
 */
export function morph(shown, wanted) {
  [...wanted.childNodes].forEach((fresh, place) => {
    const old = shown.childNodes[place];
    if (!old) shown.appendChild(fresh.cloneNode(true));
    else if (old instanceof Element && old.cloneNode().isEqualNode(fresh.cloneNode())) morph(old, fresh);
    else if (!old.isEqualNode(fresh)) old.replaceWith(fresh.cloneNode(true));
  });
  while (shown.childNodes.length > wanted.childNodes.length) shown.lastChild?.remove();
}

/**
 * The latest rows in the order of those that were shown, and then any new ones.
 * @template {{ name: string }} Row
 * @param {Row[]} latest
 * @param {{ name: string }[]} shown
 */
export function inOrderOf(latest, shown) {
  const places = new Map(shown.map(({ name }, place) => [name, place]));
  const placeOf = (/** @type {Row} */ { name }) => places.get(name) ?? shown.length;
  return latest.toSorted((one, other) => placeOf(one) - placeOf(other));
}
