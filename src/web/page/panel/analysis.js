// The engine's view of the position: its lines, their arrows and the evaluation bar.

import { button, typedById, html, onClick, byId } from "../dom.js";
import { EngineClient } from "../engine-client.js";
import { showNotice } from "../notice.js";
import { finalScore, resultText, scoreText, whiteShare } from "../format.js";
import { recordedScore } from "../game/annotations.js";
import { Graph } from "./graph.js";

/** @import { Board } from "../board/board.js" */
/** @import { MoveInput } from "../board/move-input.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Ply } from "../game/tree.js" */

const COUNT = new Intl.NumberFormat("en", { notation: "compact" });

export class Analysis {
  #session;
  #board;
  #moveInput;
  #graph;
  #client = new EngineClient();
  #switch = typedById("analysing", HTMLInputElement);
  #engine = typedById("analyst", HTMLSelectElement);
  #lineCount = typedById("line-count", HTMLSelectElement);
  #deeper = onClick("deeper", () => this.#start(true));
  /** All that the search depends on, so that other changes leave it running. @type {unknown[]} */
  #searchKey = [];

  /**
   * @param {Session} session
   * @param {Board} board
   * @param {MoveInput} moveInput
   */
  constructor(session, board, moveInput) {
    this.#session = session;
    this.#board = board;
    this.#moveInput = moveInput;
    this.#graph = new Graph(session);
    this.#engine.append(...session.site.engines.map((name, number) => new Option(name, String(number))));
    this.#engine.hidden = session.site.engines.length < 2;
    // One engine's scores must not pass for another's.
    this.#engine.addEventListener("change", () => session.tree.plies().forEach((ply) => (ply.score = null)));
    for (const control of [this.#switch, this.#engine, this.#lineCount]) {
      control.addEventListener("change", () => {
        session.adjust({
          analyst: Number(this.#engine.value),
          lines: this.#switch.checked ? Number(this.#lineCount.value) : 0,
        });
      });
    }
    session.subscribe(() => {
      const { analyst, lines, flipped } = session.settings;
      byId("bar").classList.toggle("flipped", flipped);
      this.#engine.value = String(analyst);
      this.#switch.checked = lines > 0;
      if (lines > 0) this.#lineCount.value = String(lines);
      const searchKey = [session.ply, session.isIn("analyse"), analyst, lines, session.settings.reviewing];
      if (searchKey.some((item, index) => item !== this.#searchKey[index])) this.#start(false);
      else this.#graph.draw();
      this.#searchKey = searchKey;
    });
    // On the press, since a line may be rewritten before the button comes up again.
    byId("lines").addEventListener("pointerdown", ({ target, button: pressed, pointerType }) => {
      if (target instanceof HTMLButtonElement && pressed === 0 && pointerType === "mouse") target.click();
    });
  }

  /** @param {boolean} endless */
  async #start(endless) {
    const session = this.#session;
    const { ply, state, line } = session;
    const { analyst: engine, lines } = session.settings;
    const isOn = session.isIn("analyse") && lines > 0 && !session.settings.reviewing;
    this.#deeper.hidden = true;
    if (!endless && session.isIn("analyse")) this.#show(ply, null);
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
    const { state, result, tree, settings } = this.#session;
    const lines = report?.lines ?? [];
    const isOver = state.result !== "none";
    ply.score = finalScore(state) ?? lines[0]?.score ?? ply.score;
    const recorded = isOver ? null : recordedScore(tree, ply);
    const score = this.#switch.checked ? (ply.score ?? recorded) : (recorded ?? ply.score);
    // An engine that gives no score still has a move.
    const rows = lines.length === 0 && report?.best ? [{ score: null, moves: [report.best] }] : lines;
    byId("score").textContent = isOver && result ? resultText(result) : score === null ? "" : scoreText(score);
    const activity = settings.reviewing ? "Paused" : this.#switch.checked ? progress(report) : "Engine off";
    byId("progress").textContent = isOver ? "Game over" : activity;
    // Until this position has a score, the bar keeps the last one's length but not its colour.
    byId("bar").classList.toggle("unknown", score === null);
    if (score !== null || !this.#switch.checked) {
      const share = whiteShare(score ?? 0);
      byId("bar").style.setProperty("--share", String(share));
      byId("bar").ariaValueNow = String(Math.round(100 * share));
    }
    byId("lines").replaceChildren(...Array.from({ length: settings.lines }, (_, rank) => this.#row(ply, rows[rank])));
    if (!this.#moveInput.entry.hasBegun) {
      this.#board.suggest(rows.map(({ moves }) => state.moves.find(({ move }) => move === moves[0])));
    }
    this.#graph.draw();
  }

  /**
   * @param {Ply} ply
   * @param {{ score: Score | null, moves: string[] } | undefined} line
   */
  #row(ply, line) {
    if (!line) return html("li");
    const { tree } = this.#session;
    const steps = line.moves.map((move, index) => {
      const depth = ply.depth + index + 1;
      const number = index === 0 || tree.turnAt(depth).mover === "white" ? `${tree.numberAt(depth)} ` : "";
      const follow = () => this.#session.explore(line.moves.slice(0, index + 1));
      return button(number + move, follow, { tabindex: -1 });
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
