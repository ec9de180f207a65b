// Every engine's points against every other.

import { html } from "../dom.js";
import { card, remark } from "./parts.js";
import { link } from "./query.js";
import { entrantOf, ranked } from "./standings.js";

/**
 * An engine's matches as it saw them, by opponent.
 * @param {ArenaReport} report
 * @param {string} name
 * @returns {Map<string, Match>}
 */
export function matchesOf({ matches }, name) {
  const rest = (/** @type {number | null} */ share) => (share === null ? null : 1 - share);
  const turned = (/** @type {Match} */ { first, second, wins, losses, score, los, elo, ...same }) => ({
    ...same,
    ...{ first: second, second: first, wins: losses, losses: wins },
    ...{ score: rest(score), los: rest(los), elo: elo === null ? null : -elo },
  });
  const own = matches.filter(({ first, second }) => first === name || second === name);
  return new Map(own.map((match) => (match.first === name ? [match.second, match] : [match.first, turned(match)])));
}

/** @param {ArenaReport} report */
export function crossTableView(report) {
  const entrants = ranked(report);
  const headings = entrants.map(({ name, rank }) => html("th", { scope: "col", title: name }, rank));
  const rows = entrants.map((entrant) => {
    const matches = matchesOf(report, entrant.name);
    const cells = entrants.map(({ name }) => {
      const match = matches.get(name);
      if (!match) return html("td", { class: name === entrant.name ? "self" : null });
      const points = `${match.wins + match.draws / 2}/${match.games}`.replace(/^0\.5|\.5/, "½");
      const leader = match.wins > match.losses ? "ahead" : match.wins < match.losses ? "behind" : null;
      return html("td", { class: leader }, link({ view: "games", engine: entrant.name, opponent: name }, points));
    });
    const heading = html("th", { scope: "row" }, html("div", {}, html("span", {}, entrant.rank), entrantOf(entrant)));
    return html("tr", {}, heading, ...cells);
  });
  const head = html("thead", {}, html("tr", {}, html("th", { scope: "col" }, "Engine"), ...headings));
  const grid = html("table", { id: "cross-table" }, head, html("tbody", {}, ...rows));
  const key = remark("Each cell has the points of its row's engine against its column's, out of their games.");
  return [card("Cross table", html("div", { class: "scroller" }, grid), key)];
}
