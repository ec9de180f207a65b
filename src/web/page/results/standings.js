// The standings and the cross table. The arena has rendered them, as for `arena report --html`, and here they get links.

import { html } from "../dom.js";
import { card, inOrderOf, remark } from "./parts.js";
import { hashOf } from "./query.js";

/** The one place where text becomes markup. It is only ever given the arena's, in which every name is escaped. */
const asItIs = { createHTML: (/** @type {string} */ markup) => markup };
const policy = window.trustedTypes?.createPolicy("arena", asItIs) ?? asItIs;

/**
 * @param {string} markup
 * @param {Standing[]} standings
 */
function linked(markup, standings) {
  const { body } = new DOMParser().parseFromString(policy.createHTML(markup), "text/html");
  const nameAt = (/** @type {string | undefined} */ place) => place && standings[Number(place)].name;
  for (const link of body.querySelectorAll("a")) {
    const { engine, opponent, ...filters } = link.dataset;
    link.setAttribute("href", hashOf({ ...filters, engine: nameAt(engine), opponent: nameAt(opponent) }));
  }
  return html("div", {}, ...body.childNodes);
}

/**
 * The figures are the latest, in the order of those that are `shown`.
 * @param {Overview} latest
 * @param {Overview} shown
 */
export function standingsView({ report, markup, rulebook }, shown) {
  const standings = report?.standings ?? [];
  const content = markup ? linked(markup.standings, standings) : remark("No game has finished yet.");
  const body = content.querySelector("tbody");
  const rows = standings.map(({ name }, place) => ({ name, row: body?.rows[place] ?? "" }));
  body?.append(...inOrderOf(rows, shown.report?.standings ?? []).map(({ row }) => row));
  const rules = rulebook.flatMap(({ heading, sentences }) =>
    remark(html("b", {}, `${heading}. `), sentences.join(" ")),
  );
  return [
    card("Standings", content),
    rules.length > 0 ? card("The rules", html("div", { id: "rules" }, ...rules)) : "",
  ];
}

/** @param {Overview} overview */
export function crossTableView({ report, markup }) {
  const content = report && markup ? linked(markup.cross_table, report.standings) : remark("No game has finished yet.");
  return [card("Cross table", content)];
}
