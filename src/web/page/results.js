// A tournament's standings and games, kept up to date while it runs.

import { callApi } from "./backend.js";
import { typedById, html, onClick, byId } from "./dom.js";
import { showNotice, clearNotice } from "./notice.js";
import { setUpThemes } from "./theme.js";
import { resultText } from "./format.js";

/** Milliseconds between requests, at least. A long tournament gets more, so that watching does not slow it. */
const SHORTEST_PAUSE = 1000;
const PAUSE_FOR_EACH_MILLISECOND = 10;

/**
 * A heading, what stands under it, and the class of its cells.
 * @template Row
 * @typedef {[string, (row: Row) => string | number | Node, string?]} Column
 */

/** @param {number | null} share */
const percent = (share) => (share === null ? "–" : `${(100 * share).toFixed(1)}%`);

/** @param {Tally} tally */
function eloText({ elo, elo_error }) {
  if (elo === null) return "–";
  const rounded = Math.round(elo);
  return `${rounded < 0 ? "−" : "+"}${Math.abs(rounded)}${elo_error === null ? "" : ` ± ${Math.round(elo_error)}`}`;
}

/** @type {Column<Tally>[]} */
const TALLY = [
  ["Games", ({ games }) => games, "figure minor"],
  ["Won", ({ wins }) => wins, "figure minor"],
  ["Drawn", ({ draws }) => draws, "figure minor"],
  ["Lost", ({ losses }) => losses, "figure minor"],
  ["Score", ({ score }) => percent(score), "figure"],
  ["Elo", eloText, "figure"],
];

/** @type {Column<ListedGame>[]} */
const GAME = [
  ["Replay", ({ number }) => html("a", { href: `./#replay=${number}`, id: `game-${number}` }, `Game ${number}`)],
  ["Round", ({ round }) => round, "figure minor"],
  ["White", ({ white }) => white, "name"],
  ["Result", ({ result }) => html("b", {}, resultText(result))],
  ["Black", ({ black }) => black, "name"],
  ["Ending", ({ reason }) => reason.replace("-", " "), "minor"],
  ["Plies", ({ plies }) => plies, "figure minor"],
];

/**
 * @template Row
 * @param {string} id
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 */
function fillTable(id, columns, rows) {
  const headings = columns.map(([heading, , kind]) => html("th", { scope: "col", class: kind ?? null }, heading));
  const cellsOf = (/** @type {Row} */ row) =>
    columns.map(([, read, kind]) => {
      const content = read(row);
      return html("td", { class: kind ?? null }, content instanceof Node ? content : String(content));
    });
  const body = html("tbody", {}, ...rows.map((row) => html("tr", {}, ...cellsOf(row))));
  byId(id).replaceChildren(html("thead", {}, html("tr", {}, ...headings)), body);
}

/** @param {ArenaReport | null} report */
function notesOn(report) {
  if (!report?.games) return "No game has finished yet. This page follows the tournament as it runs.";
  const { sprt, scored_games, replayed_games, standings } = report;
  const remarks = [`Elo is measured from ${standings.length > 2 ? "the average engine" : "the opponent"}.`];
  if (replayed_games > 0) {
    remarks.push(
      `The standings count ${scored_games} games, and leave out ${replayed_games} that repeat earlier pairs.`,
    );
  }
  if (sprt) {
    const [llr, lower, upper] = [sprt.llr, ...sprt.bounds].map((number) => number.toFixed(2));
    const verdict = sprt.verdict ? `${sprt.verdict} accepted` : "undecided";
    remarks.push(`SPRT of ${sprt.elo0} against ${sprt.elo1}: LLR ${llr} (bounds ${lower}, ${upper}), ${verdict}.`);
  }
  return remarks.join(" ");
}

class Viewer {
  #engine = typedById("engine", HTMLSelectElement);
  #newer = onClick("newer", () => this.#turnTo(this.#page - 1));
  #older = onClick("older", () => this.#turnTo(this.#page + 1));
  #page = 0;
  /** @type {string | null} */
  #seen = null;
  #requests = 0;

  constructor() {
    this.#engine.addEventListener("change", () => this.#turnTo(0));
  }

  async follow() {
    for (;;) {
      const start = performance.now();
      if (!document.hidden) await this.#refresh();
      const pause = Math.max(SHORTEST_PAUSE, PAUSE_FOR_EACH_MILLISECOND * (performance.now() - start));
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }

  /** @param {number} page */
  #turnTo(page) {
    this.#page = Math.max(0, page);
    this.#seen = null;
    this.#refresh();
  }

  async #refresh() {
    const request = ++this.#requests;
    const engine = this.#engine.selectedIndex > 0 ? this.#engine.value : null;
    try {
      const standings = await callApi("standings", { engine, page: this.#page, seen: this.#seen });
      clearNotice();
      if (standings && request === this.#requests) this.#show(standings);
    } catch (error) {
      showNotice(error);
    }
    document.body.dataset.read = "";
  }

  /** @param {Standings} standings */
  #show({ stamp, report, pages, games }) {
    const focused = document.activeElement?.id ?? "";
    const ranked = (report?.standings ?? []).map((standing, index) => ({ ...standing, rank: index + 1 }));
    this.#seen = stamp;
    const count = `${report?.games ?? 0} ${report?.games === 1 ? "game" : "games"}`;
    byId("summary").textContent = report?.game ? `${count} of ${report.game}` : count;
    byId("remarks").textContent = notesOn(report);
    fillTable("standings", [["#", ({ rank }) => rank], ["Engine", ({ name }) => name, "name"], ...TALLY], ranked);
    fillTable(
      "matches",
      [
        ["Engine", ({ first }) => first, "name"],
        ["Against", ({ second }) => second, "name"],
        ...TALLY,
        ["LOS", ({ los }) => percent(los), "figure minor"],
      ],
      report?.matches ?? [],
    );
    fillTable("games", GAME, games);
    this.#newer.disabled = this.#page === 0;
    this.#older.disabled = this.#page + 1 >= pages;
    if (this.#engine.length === 0) this.#engine.add(new Option("All engines"));
    const listed = [...this.#engine.options].slice(1).map(({ value }) => value);
    this.#engine.append(
      ...ranked.filter(({ name }) => !listed.includes(name)).map(({ name }) => new Option(name, name)),
    );
    document.getElementById(focused)?.focus({ preventScroll: true });
  }
}

setUpThemes();
new Viewer().follow();
