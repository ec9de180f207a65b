// The engine's view of the position: its lines, their arrows and the evaluation bar.

import { button, typedById, html, onClick, byId } from "../dom.js";
import { showNotice } from "../notice.js";
import { finalScore, resultText, scoreText, whiteShare } from "../format.js";
import { recordedScore } from "../game/annotations.js";
import { follow } from "../game/follow.js";
import { Graph } from "./graph.js";

/** @import { QirkatBoard } from "../board/board.js" */
/** @import { Store } from "../game/store.js" */
/** @import { Ply } from "../game/tree.js" */

const COUNT = new Intl.NumberFormat("en", { notation: "compact" });

export class Analysis {
  #store;
  #board;
  #graph;
  #client;
  #switch = typedById("analysing", HTMLInputElement);
  #engine = typedById("analyst", HTMLSelectElement);
  #lineCount = typedById("line-count", HTMLSelectElement);
  #deeper = onClick("deeper", () => this.#start(true));

  /**
   * @param {Store} store
   * @param {QirkatBoard} board
   */
  constructor(store, board) {
    this.#store = store;
    this.#board = board;
    this.#client = store.services.newEngine();
    this.#graph = new Graph(store);
    this.#engine.append(...store.site.engines.map((name, number) => new Option(name, String(number))));
    this.#engine.hidden = store.site.engines.length < 2;
    for (const control of [this.#switch, this.#engine, this.#lineCount]) {
      control.addEventListener("change", () => {
        store.adjust({
          analyst: Number(this.#engine.value),
          lines: this.#switch.checked ? Number(this.#lineCount.value) : 0,
        });
      });
    }
    store.subscribe(() => {
      const { analyst, lines, flipped } = store.settings;
      byId("bar").classList.toggle("flipped", flipped);
      this.#engine.value = String(analyst);
      this.#switch.checked = lines > 0;
      if (lines > 0) this.#lineCount.value = String(lines);
      this.#graph.draw();
    });
    const dependencies = () => [
      store.ply,
      store.isIn("analyse"),
      store.settings.analyst,
      store.settings.lines,
      store.review,
      store.isOffline,
    ];
    follow(store, dependencies, () => this.#start(false));
    // On the press, since a line may be rewritten before the button comes up again.
    byId("lines").addEventListener("pointerdown", ({ target, button: pressed, pointerType }) => {
      if (target instanceof HTMLButtonElement && pressed === 0 && pointerType === "mouse") target.click();
    });
  }

  /** @param {boolean} endless */
  async #start(endless) {
    const store = this.#store;
    const { ply, state, line } = store;
    const { analyst: engine, lines } = store.settings;
    const isOn = store.isIn("analyse") && lines > 0 && !store.review && !store.isOffline;
    this.#deeper.hidden = true;
    if (!store.isIn("analyse")) this.#board.arrows = [];
    if (!endless && store.isIn("analyse")) this.#show(ply, null);
    this.#graph.fillWith(isOn ? engine : null);
    if (!isOn) return this.#client.release();
    if (state.result !== "none") return this.#client.cancel();
    try {
      const last = await this.#client.search(engine, line, { analyse: { lines, endless } }, (report) => {
        this.#show(ply, report);
      });
      if (last) this.#deeper.hidden = endless || typeof ply.score === "string";
    } catch (error) {
      byId("progress").textContent = "Stopped";
      showNotice(error, () => this.#start(endless));
    }
  }

  /**
   * @param {Ply} ply
   * @param {EngineReport | null} report
   */
  #show(ply, report) {
    const { state, result, tree, settings, review } = this.#store;
    const lines = report?.lines ?? [];
    const isOver = state.result !== "none";
    ply.score = finalScore(state) ?? lines[0]?.score ?? ply.score;
    const recorded = isOver ? null : recordedScore(tree, ply);
    const score = this.#switch.checked ? (ply.score ?? recorded) : (recorded ?? ply.score);
    // An engine that gives no score still has a move.
    const rows = lines.length === 0 && report?.best ? [{ score: null, moves: [report.best] }] : lines;
    byId("score").textContent = isOver && result ? resultText(result) : score === null ? "" : scoreText(score);
    const activity = review ? "Paused" : this.#switch.checked ? progress(report) : "Engine off";
    byId("progress").textContent = isOver ? "Game over" : activity;
    // Until this position has a score, the bar keeps the last one's length but not its colour.
    byId("bar").classList.toggle("unknown", score === null);
    if (score !== null || !this.#switch.checked) {
      const share = whiteShare(score ?? 0);
      byId("bar").style.setProperty("--share", String(share));
      byId("bar").ariaValueNow = String(Math.round(100 * share));
    }
    byId("lines").replaceChildren(...Array.from({ length: settings.lines }, (_, rank) => this.#row(ply, rows[rank])));
    this.#board.arrows = rows.map(({ moves }) => moves[0]);
    this.#graph.draw();
  }

  /**
   * @param {Ply} ply
   * @param {{ score: Score | null, moves: string[] } | undefined} line
   */
  #row(ply, line) {
    if (!line) return html("li");
    const { tree } = this.#store;
    const steps = line.moves.map((move, index) => {
      const depth = ply.depth + index + 1;
      const number = index === 0 || tree.turnAt(depth).mover === "white" ? `${tree.numberAt(depth)} ` : "";
      const explore = () => this.#store.explore(ply, line.moves.slice(0, index + 1));
      return button(number + move, explore, { tabindex: -1 });
    });
    if (line.score === null) return html("li", {}, ...steps);
    const leader = whiteShare(line.score) < 0.5 ? "black" : "white";
    return html("li", {}, html("b", { class: leader }, scoreText(line.score)), ...steps);
  }
}

/** @param {EngineReport | null} report */
function progress(report) {
  if (report?.best && report.lines.length === 0) return "It gives no score";
  if (!report?.depth) return report?.best ? "Done" : "Thinking…";
  return `Depth ${report.depth}${report.nodes ? ` · ${COUNT.format(report.nodes)} nodes` : ""}`;
}
