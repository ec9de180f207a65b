// One engine's page: its totals, its forfeits and its opponents.

import { html } from "../dom.js";
import { findGames, gamesTable } from "./games.js";
import { card, countLink, counted, figure, percent, remark, table } from "./parts.js";
import { engineLink, link } from "./query.js";

const FORFEITS_SHOWN = 20;

/**
 * @param {Overview} overview
 * @param {string} engine
 */
export function engineView(overview, engine) {
  const { report } = overview;
  const title = html("bdi", {}, engine);
  const standing = report?.standings.find(({ name }) => name === engine);
  const cause = report?.not_started.find(({ name }) => name === engine)?.cause;
  const absence = cause === undefined ? "" : remark(html("b", {}, "Not started. "), `It ${cause}`);
  if (!report || !standing) return [card(title, absence || remark("The tournament has no such engine."))];

  /** @type {[string, Node | string][]} */
  const totals = [
    ["Rank", standing.withdrawn ? "Withdrawn" : String(report.standings.indexOf(standing) + 1)],
    ["Score", percent(standing.score)],
    ["Elo", eloOf(standing)],
    ["Games", countLink(standing.games, { engine })],
    ["Won", countLink(standing.wins, { engine, result: "win" })],
    ["Drawn", countLink(standing.draws, { engine, result: "draw" })],
    ["Lost", countLink(standing.losses, { engine, result: "loss" })],
  ];
  const entries = totals.map(([label, value]) => html("div", {}, html("dt", {}, label), html("dd", {}, value)));
  const repeated = findGames(overview, { engine }).length - standing.games;
  const repeats = `It has also played ${counted(repeated, "game")} in pairs that repeat an earlier one move for move.`;
  const unscored = repeated > 0 ? remark(`${repeats} They are listed, but count in no figure.`) : "";
  return [
    card(title, html("dl", { id: "totals" }, ...entries), unscored, absence),
    forfeits(overview, standing),
    opponents(report, engine),
  ];
}

/**
 * @param {Overview} overview
 * @param {Standing} standing
 */
function forfeits(overview, { name: engine, forfeits: scored }) {
  const filter = { view: "games", engine, result: "loss", ending: "forfeit" };
  const games = findGames(overview, filter);
  if (games.length === 0) return card("Forfeits", remark("It has forfeited no game."));
  const rest = games.length > FORFEITS_SHOWN ? remark(link(filter, `All ${counted(games.length, "forfeit")}`)) : "";
  const more = games.length > scored ? `, and ${figure(games.length - scored)} more in repeated pairs` : "";
  return card(counted(scored, "forfeit") + more, gamesTable(games.slice(0, FORFEITS_SHOWN)), rest);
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
    ["Games", ({ name, games }) => countLink(games, { engine, opponent: name }), "figure minor"],
    ["Won", ({ name, wins }) => countLink(wins, { engine, opponent: name, result: "win" }), "figure minor"],
    ["Drawn", ({ name, draws }) => countLink(draws, { engine, opponent: name, result: "draw" }), "figure minor"],
    ["Lost", ({ name, losses }) => countLink(losses, { engine, opponent: name, result: "loss" }), "figure minor"],
    ["Score", ({ score }) => percent(score), "figure"],
    ["Elo", eloOf, "figure elo"],
    ["LOS", ({ los }) => percent(los), "figure minor"],
  ];
  return card("Opponents", table("matches", columns, rows));
}

/**
 * An engine's matches as it saw them, by opponent.
 * @param {ArenaReport} report
 * @param {string} name
 * @returns {Map<string, Match>}
 */
function matchesOf({ matches }, name) {
  const rest = (/** @type {number | null} */ share) => (share === null ? null : 1 - share);
  const turned = (/** @type {Match} */ { first, second, wins, losses, score, los, elo, ...same }) => ({
    ...same,
    ...{ first: second, second: first, wins: losses, losses: wins },
    ...{ score: rest(score), los: rest(los), elo: elo === null ? null : -elo },
  });
  const own = matches.filter(({ first, second }) => first === name || second === name);
  return new Map(own.map((match) => (match.first === name ? [match.second, match] : [match.first, turned(match)])));
}

/** @param {{ name: string, withdrawn: boolean }} standing */
const entrantOf = ({ name, withdrawn }) =>
  html("span", {}, engineLink(name), withdrawn ? html("small", {}, " (withdrawn)") : "");

/** @param {Tally} tally */
function eloOf({ elo, elo_error }) {
  const rounded = Math.round(elo ?? 0);
  const value = elo === null ? "–" : `${rounded < 0 ? "−" : "+"}${Math.abs(rounded)}`;
  const error = elo === null || elo_error === null ? "" : ` ±\u00a0${Math.round(elo_error)}`;
  return html("span", {}, value, html("small", {}, error));
}
