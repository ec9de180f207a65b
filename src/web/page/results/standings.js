// The standings, and what a reader should know about them.

import { html } from "../dom.js";
import { sentence } from "../format.js";
import { card, countLink, counted, figure, inOrderOf, percent, remark, table, tallyColumns } from "./parts.js";
import { engineLink } from "./query.js";

/** An engine that has been withdrawn has no rank. @param {ArenaReport} report */
export const ranked = ({ standings }) =>
  standings.map((standing, place) => ({ ...standing, rank: standing.withdrawn ? "–" : String(place + 1) }));

/** @param {{ name: string, withdrawn: boolean }} standing */
export const entrantOf = ({ name, withdrawn }) =>
  html("span", {}, engineLink(name), withdrawn ? html("small", {}, " (withdrawn)") : "");

/**
 * The figures are the latest, in the order that was last asked for.
 * @param {Overview} latest
 * @param {Overview} shown
 */
export function standingsView({ report, warning, rulebook }, shown) {
  const rows = report ? inOrderOf(ranked(report), shown.report?.standings ?? []) : [];
  /** @type {import("./parts.js").Column<(typeof rows)[number]>[]} */
  const columns = [
    ["#", ({ rank }) => rank, "rank"],
    ["Engine", entrantOf, "name"],
    ...tallyColumns((/** @type {Standing} */ { name }) => ({ engine: name })),
    ["Forfeits", (row) => countLink(row.forfeits, { engine: row.name, result: "loss", ending: "forfeit" }), "figure"],
  ];
  const remarks = html("div", { id: "remarks" }, ...remarksOn(report, warning).map((words) => remark(words)));
  const absent = (report?.not_started ?? []).map(({ name, cause }) => remark(engineLink(name), ` ${cause}`));
  const rules = rulebook.flatMap(({ heading, sentences }) =>
    remark(html("b", {}, `${heading}. `), sentences.join(" ")),
  );
  return [
    card("Standings", table("standings", columns, rows), remarks),
    absent.length > 0 ? card("Not started", html("div", { id: "not-started" }, ...absent)) : "",
    rules.length > 0 ? card("The rules", html("div", { id: "rules" }, ...rules)) : "",
  ];
}

/**
 * @param {ArenaReport | null} report
 * @param {string | null} warning
 */
function remarksOn(report, warning) {
  if (!report?.games) return ["No game has finished yet."];
  const { sprt, games, scored_games, replayed_games, distinct_games, standings, matches } = report;
  const remarks = [
    `Elo is measured from ${standings.length > 2 ? "the average engine" : "the opponent"}, with a 95% interval.`,
    warning ? sentence(warning) : `Distinct games: ${figure(distinct_games)} of ${figure(games)}.`,
  ];
  if (replayed_games > 0) {
    const counts = `${counted(scored_games, "game")}, and leave out ${figure(replayed_games)}`;
    remarks.push(`The standings count ${counts} that repeat earlier pairs.`);
  }
  const los = standings.length === 2 ? (matches[0]?.los ?? null) : null;
  if (los !== null)
    remarks.push(`The likelihood that the leader is the stronger is ${percent(Math.max(los, 1 - los))}.`);
  if (sprt) {
    const [llr, lower, upper] = [sprt.llr, ...sprt.bounds].map((number) => number.toFixed(2));
    const verdict = sprt.verdict ? `${sprt.verdict} accepted` : "undecided";
    remarks.push(`SPRT of ${sprt.elo0} against ${sprt.elo1}: LLR ${llr} (bounds ${lower}, ${upper}), ${verdict}.`);
  }
  return remarks;
}
