// A tournament's pages. While it runs the standings follow it, but no row moves under the reader's pointer.

import { byId, html, onClick } from "../dom.js";
import { clearNotice, showNotice } from "../notice.js";
import { setUpThemes } from "../theme.js";
import { NO_ANSWER } from "../transport.js";
import { engineView } from "./engine.js";
import { gamesView } from "./games.js";
import { card, counted, morph, remark } from "./parts.js";
import { doneText, folderView, rulesText, stateText } from "./progress.js";
import { currentQuery, hashOf } from "./query.js";
import { IS_LIVE, readOverview } from "./source.js";
import { crossTableView, standingsView } from "./standings.js";

/** @import { Query } from "./query.js" */

/** Milliseconds between requests, at least. A long tournament gets more, so that watching does not slow it. */
const SHORTEST_PAUSE = 1000;
const PAUSE_FOR_EACH_MILLISECOND = 10;
const NOTHING_YET = "There is no tournament in this folder yet. This page will follow one that starts here.";

/** @param {Query} query */
function viewIn({ view, engine }) {
  if (view === "games" || view === "cross-table") return view;
  return engine ? "engine" : "standings";
}

/** @param {Overview} overview */
const isTournament = ({ rules, report }) => rules !== null || report !== null;

/**
 * Whether it is the same tournament, with all the games that were shown in their places and some more after them.
 * @param {Overview} latest
 * @param {Overview} shown
 */
function hasOnlyGrown(latest, shown) {
  const essence = (/** @type {Overview} */ { name, rules, names, games }) =>
    JSON.stringify([name, rules, names.slice(0, shown.names.length), games.slice(0, shown.done)]);
  return shown.done > 0 && latest.done > shown.done && essence(latest) === essence(shown);
}

/** @param {Overview} overview */
const isOver = ({ is_running, planned }) => !is_running && planned !== null;

const isPointedAt = () => document.querySelector("#standings:is(:hover, :has(:focus-visible))") !== null;

class Viewer {
  /** @type {Query} */
  #query = {};
  /** `shown` decides which rows there are, and in what order. @type {{ latest: Overview, shown: Overview } | null} */
  #known = null;
  #requests = 0;
  #catchUp = onClick("catch-up", () => {
    this.#draw(true);
    byId("view").focus({ preventScroll: true });
  });

  async follow() {
    addEventListener("hashchange", () => this.#navigate());
    addEventListener("pointerover", () => {
      if (this.#known?.latest !== this.#known?.shown && !isPointedAt()) this.#followStandings();
    });
    await this.#navigate();
    for (let took = 0; IS_LIVE;) {
      await new Promise((resolve) => setTimeout(resolve, Math.max(SHORTEST_PAUSE, PAUSE_FOR_EACH_MILLISECOND * took)));
      const start = performance.now();
      if (!document.hidden) await this.#refresh();
      took = performance.now() - start;
    }
  }

  async #navigate() {
    const before = this.#query;
    try {
      this.#query = currentQuery();
    } catch (error) {
      return showNotice(error);
    }
    if (this.#query.in !== before.in) this.#known = null;
    if (!this.#known) return this.#refresh();
    // New games would shift the pages, so that some were seen twice.
    const isPageTurn = hashOf({ ...before, page: null }) === hashOf({ ...this.#query, page: null });
    this.#draw(!isPageTurn);
    if (viewIn(before) !== viewIn(this.#query) || viewIn(before) === "engine") scrollTo(0, 0);
  }

  async #refresh() {
    const request = ++this.#requests;
    try {
      const latest = await readOverview(currentQuery().in ?? null, this.#known?.latest.stamp ?? null);
      if (request !== this.#requests) return;
      clearNotice();
      if (latest) this.#take(latest);
    } catch (error) {
      if (request !== this.#requests) return;
      // Figures that the server no longer stands by must go, but not because it has stopped.
      if (!(error instanceof Error && error.message === NO_ANSWER)) this.#known = null;
      if (!this.#known) byId("view").replaceChildren();
      showNotice(error);
    }
    document.body.dataset.read = "";
  }

  /** @param {Overview} latest */
  #take(latest) {
    const shown = this.#known?.shown;
    this.#known = { latest, shown: shown ?? latest };
    const isSameList = shown && shown.below.length > 0 && latest.below.length > 0;
    if (!shown || !(isSameList || hasOnlyGrown(latest, shown))) return this.#draw(true);
    this.#drawHeading(latest, shown);
    if (isSameList) morph(byId("view"), html("div", {}, ...this.#view(latest, shown)));
    else this.#followStandings();
  }

  /** The other views wait until the reader asks for the new games. */
  #followStandings() {
    if (!this.#known || viewIn(this.#query) !== "standings" || !isTournament(this.#known.latest)) return;
    if (isOver(this.#known.latest) || !isPointedAt()) this.#known.shown = this.#known.latest;
    const { latest, shown } = this.#known;
    this.#drawHeading(latest, shown);
    morph(byId("view"), html("div", {}, ...this.#view(latest, shown)));
  }

  /** @param {boolean} catchesUp */
  #draw(catchesUp) {
    if (!this.#known) return;
    if (catchesUp) this.#known.shown = this.#known.latest;
    const { latest, shown } = this.#known;
    const focused = document.activeElement?.id ?? "";
    this.#drawHeading(latest, shown);
    byId("view").replaceChildren(...this.#view(latest, shown));
    document.getElementById(focused)?.focus({ preventScroll: true });
  }

  /** @param {Overview} latest @param {Overview} shown */
  #view(latest, shown) {
    const view = viewIn(this.#query);
    if (latest.below.length > 0) return folderView(latest, shown);
    if (!isTournament(latest)) return [card("Nothing to show", remark(NOTHING_YET))];
    if (view === "games") return gamesView(shown, this.#query);
    if (view === "engine") return engineView(shown, this.#query.engine ?? "");
    return view === "cross-table" ? crossTableView(shown) : standingsView(latest, shown);
  }

  /** @param {Overview} latest @param {Overview} shown */
  #drawHeading(latest, shown) {
    const name = this.#query.in ?? latest.name;
    const fresh = latest.done - shown.done;
    const summary = isTournament(latest)
      ? `${stateText(latest)} · ${doneText(latest)}`
      : counted(latest.below.length, "tournament");
    morph(byId("title"), html("div", {}, html("bdi", {}, name)));
    morph(byId("rules-played"), html("div", {}, rulesText(latest.rules)));
    morph(byId("summary"), html("div", {}, summary));
    morph(this.#catchUp, html("div", {}, `Show ${counted(fresh, "new game")}`));
    this.#catchUp.classList.toggle("idle", fresh <= 0);
    document.title = `${this.#query.engine ? `${this.#query.engine} · ` : ""}${name} · Qirkat`;
    byId("above").hidden = !this.#query.in;
    byId("views").hidden = !isTournament(latest);
    for (const tab of byId("views").querySelectorAll("a")) {
      const { view = "standings" } = tab.dataset;
      tab.href = hashOf({ view: tab.dataset.view });
      tab.ariaCurrent = view === viewIn(this.#query) ? "page" : null;
    }
  }
}

setUpThemes();
byId("to-board").hidden = byId("catch-up").hidden = !IS_LIVE;
new Viewer().follow();
