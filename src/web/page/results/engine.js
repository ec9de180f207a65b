// One engine's page: its totals, its forfeits and its opponents.

import { html } from "../dom.js";
import { matchesOf } from "./cross-table.js";
import { findGames, gamesTable } from "./games.js";
import { card, countLink, counted, eloOf, percent, remark, table, tallyColumns } from "./parts.js";
import { link } from "./query.js";
import { entrantOf, ranked } from "./standings.js";

const FORFEITS_SHOWN = 20;

/**
 * @param {Overview} overview
 * @param {string} engine
 */
export function engineView(overview, engine) {
  const { report } = overview;
  const title = html("bdi", {}, engine);
  const standing = report && ranked(report).find(({ name }) => name === engine);
  const cause = report?.not_started.find(({ name }) => name === engine)?.cause;
  const absence = cause === undefined ? "" : remark(html("b", {}, "Not started. "), `It ${cause}`);
  if (!report || !standing) return [card(title, absence || remark("The tournament has no such engine."))];

  /** @type {[string, Node | string][]} */
  const totals = [
    ["Rank", standing.withdrawn ? "Withdrawn" : standing.rank],
    ["Score", percent(standing.score)],
    ["Elo", eloOf(standing)],
    ["Games", countLink(standing.games, { engine })],
    ["Won", countLink(standing.wins, { engine, result: "win" })],
    ["Drawn", countLink(standing.draws, { engine, result: "draw" })],
    ["Lost", countLink(standing.losses, { engine, result: "loss" })],
  ];
  const entries = totals.map(([label, value]) => html("div", {}, html("dt", {}, label), html("dd", {}, value)));
  return [
    card(title, html("dl", { id: "totals" }, ...entries), absence),
    forfeits(overview, engine),
    opponents(report, engine),
  ];
}

/**
 * @param {Overview} overview
 * @param {string} engine
 */
function forfeits(overview, engine) {
  const filter = { view: "games", engine, result: "loss", ending: "forfeit" };
  const games = findGames(overview, filter);
  if (games.length === 0) return card("Forfeits", remark("It has forfeited no game."));
  const rest = games.length > FORFEITS_SHOWN ? remark(link(filter, `All ${counted(games.length, "forfeit")}`)) : "";
  return card(counted(games.length, "forfeit"), gamesTable(games.slice(0, FORFEITS_SHOWN)), rest);
}

/**
 * @param {ArenaReport} report
 * @param {string} engine
 */
function opponents(report, engine) {
  const matches = matchesOf(report, engine);
  const rows = report.standings.flatMap(({ name, withdrawn }) => {
    const match = matches.get(name);
    return match ? [{ ...match, name, withdrawn }] : [];
  });
  /** @type {import("./parts.js").Column<(typeof rows)[number]>[]} */
  const columns = [
    ["Against", entrantOf, "name"],
    ...tallyColumns((/** @type {Match} */ { second }) => ({ engine, opponent: second })),
    ["LOS", ({ los }) => percent(los), "figure minor"],
  ];
  return card("Opponents", table("matches", columns, rows));
}
