// One try at a lesson or a puzzle: it judges each move, and plays the defence.

import { capitalise, isKnownWinFor, resultOf, winFor } from "../format.js";
import { SERVICES } from "../services.js";

/** @import { QirkatBoard } from "../board/board.js" */
/** @import { Store } from "../game/store.js" */
/** @import { Lesson } from "./lessons.js" */

/** How long a move stays on the board before it is answered. */
const PAUSE = 350;
const client = SERVICES.newEngine();

export class Attempt {
  /** @type {"thinking" | "checking" | "wrong" | "solved"} */
  stage = "thinking";
  /** Why the last move was wrong. */
  objection = "";
  isHelped = false;
  #store;
  #board;
  #tree;

  /**
   * @param {Lesson | Puzzle} task
   * @param {Store} store It already shows the task.
   * @param {QirkatBoard} board
   */
  constructor(task, store, board) {
    this.task = task;
    this.#store = store;
    this.#board = board;
    this.#tree = store.tree;
    client.cancel();
  }

  /** The move to make now. */
  hint() {
    const { task } = this;
    const { state, ply } = this.#store;
    this.isHelped = true;
    return state.moves.find(({ move, captures }) =>
      "solution" in task ? move === task.solution[ply.depth] : captures.length >= task.captures,
    );
  }

  /** Call it when the player has moved. `stage` is set at once, and again by the time that it ends. */
  async judge() {
    const { task } = this;
    const { state, ply, settings } = this.#store;
    if (!("solution" in task)) {
      return (state.last?.captures.length ?? 0) >= task.captures ? this.#succeed() : this.#fail("That only steps.");
    }
    const isLast = ply.depth === task.solution.length;
    const isListed = ply.move === task.solution[ply.depth - 1] || (isLast && task.alternatives.includes(ply.move));
    if ((isListed && isLast) || resultOf(state) === winFor(settings.side)) return this.#succeed();
    if (!isListed && state.result !== "none") return this.#fail("That ends the game without a win.");
    this.stage = "checking";
    if (isListed) return this.#defend(task.solution[ply.depth]);
    // The list comes from a search, so a move that is not in it may yet be proved to win.
    const report = await client.search(this.#store.ourEngine, this.#store.line, { review: { second: true } });
    if (!report?.best || !this.#isCurrent) return;
    if (isKnownWinFor(settings.side, report.lines[0]?.score ?? 0)) return this.#succeed();
    this.#fail(`${capitalise(state.turn)} answers ${report.best}.`);
    this.#board.arrows = [report.best];
  }

  /** Takes the wrong move back. */
  retry() {
    this.stage = "thinking";
    this.#store.reverse("undo");
  }

  /** @param {string} move */
  async #defend(move) {
    const { ply } = this.#store;
    await SERVICES.pause(this.#board.timeToSettle + PAUSE);
    if (!this.#isCurrent) return;
    this.stage = "thinking";
    this.#store.answer(ply, move);
  }

  get #isCurrent() {
    return this.#store.tree === this.#tree;
  }

  #succeed() {
    this.stage = "solved";
  }

  /** @param {string} objection */
  #fail(objection) {
    Object.assign(this, { stage: "wrong", objection, isHelped: true });
  }
}
