// One try at a lesson or a puzzle: it judges each move, and plays the defence.

import { EngineClient } from "../engine-client.js";
import { capitalise, isKnownWinFor, resultOf, winFor } from "../format.js";

/** @import { Board } from "../board/board.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Lesson } from "./lessons.js" */

/** How long a move stays on the board before it is answered. */
const PAUSE = 350;
const client = new EngineClient();

export class Attempt {
  /** @type {"thinking" | "checking" | "wrong" | "solved"} */
  stage = "thinking";
  /** Why the last move was wrong. */
  objection = "";
  isHelped = false;
  #session;
  #board;
  #tree;

  /**
   * @param {Lesson | Puzzle} task
   * @param {Session} session It already shows the task.
   * @param {Board} board
   */
  constructor(task, session, board) {
    this.task = task;
    this.#session = session;
    this.#board = board;
    this.#tree = session.tree;
    client.cancel();
  }

  /** The move to make now. */
  hint() {
    const { task } = this;
    const { state, ply } = this.#session;
    this.isHelped = true;
    return state.moves.find(({ move, captures }) =>
      "solution" in task ? move === task.solution[ply.depth] : captures.length >= task.captures,
    );
  }

  /** Call it when the player has moved. `stage` is set at once, and again by the time that it ends. */
  async judge() {
    const { task } = this;
    const { state, ply, settings } = this.#session;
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
    const report = await client.search(this.#session.ourEngine, this.#session.line, { review: { second: true } });
    if (!report?.best || !this.#isCurrent) return;
    if (isKnownWinFor(settings.side, report.lines[0]?.score ?? 0)) return this.#succeed();
    this.#fail(`${capitalise(state.turn)} answers ${report.best}.`);
    this.#board.suggest([state.moves.find(({ move }) => move === report.best)]);
  }

  /** Takes the wrong move back. */
  async retry() {
    this.stage = "thinking";
    await this.#session.cut(this.#session.ply);
  }

  /** @param {string} move */
  async #defend(move) {
    await new Promise((resolve) => setTimeout(resolve, this.#board.men.timeToSettle + PAUSE));
    if (!this.#isCurrent) return;
    this.stage = "thinking";
    await this.#session.play(move, "answered");
  }

  get #isCurrent() {
    return this.#session.tree === this.#tree;
  }

  #succeed() {
    this.stage = "solved";
  }

  /** @param {string} objection */
  #fail(objection) {
    Object.assign(this, { stage: "wrong", objection, isHelped: true });
  }
}
