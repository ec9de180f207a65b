// Keeps the board on the session's position, and makes the player's taps and drags into moves.

import { ApiError } from "../backend.js";
import { MoveEntry } from "../game/move-entry.js";
import { showNews, showNotice, clearNotice } from "../notice.js";

/** @import { Board } from "./board.js" */
/** @import { InputHandler } from "./gestures.js" */
/** @import { Way } from "../game/move-entry.js" */
/** @import { Change, Session } from "../game/session.js" */
/** @import { Ply } from "../game/tree.js" */

/** @type {Value[]} */
const BEST_FIRST = ["win", "draw", "loss"];

const CANCELLED = "Your half-made turn is cancelled";

/** @implements {InputHandler} */
export class MoveInput {
  entry = new MoveEntry([]);
  #session;
  #board;
  #onMarked;
  /** @type {Ply | null} */
  #shown = null;
  /** The chain so far. @type {Route | null} */
  #trail = null;
  /** Whether a finished move is on its way to the server. */
  #isSending = false;
  /** @type {Record<string, Value>} */
  #values = {};

  /**
   * @param {Session} session
   * @param {Board} board
   * @param {(moveInput: MoveInput) => void} onMarked Told whenever the position or the turn so far has changed.
   */
  constructor(session, board, onMarked) {
    this.#onMarked = onMarked;
    this.#session = session;
    this.#board = board;
    session.subscribe((change) => this.#follow(change));
  }

  /** @param {Record<string, Value>} values */
  showValues(values) {
    this.#values = values;
    if (this.entry.held && !this.#session.settings.editing) this.#mark();
  }

  /** Takes back whatever has been entered of this turn. */
  reset() {
    const { state, isHumanTurn, settings } = this.#session;
    if (settings.editing) return;
    this.entry = new MoveEntry(isHumanTurn ? state.moves : []);
    this.#trail = null;
    this.#isSending = false;
    this.#board.men.arrange(state.men);
    this.#mark();
  }

  /** The same, with a word to the player. Says whether there was anything to take back. */
  cancel() {
    if (!this.entry.hasBegun || this.#isSending) return false;
    this.reset();
    showNews(CANCELLED);
    return true;
  }

  /** Plays a typed move, which may be the rest of a half-made turn. It throws if that is refused. @param {string} text */
  async type(text) {
    if (this.#isSending) return;
    this.#isSending = true;
    try {
      await this.#session.play(this.entry.completedBy(text), "typed");
    } finally {
      this.#isSending = false;
    }
  }

  /** Plays what has been entered, if that is a whole move. */
  finish() {
    const way = this.entry.finished;
    if (!way || this.#isSending) return;
    this.#isSending = true;
    this.#session.play(way.move.move, "entered", way.route).catch((error) => {
      this.reset();
      showNotice(error);
    });
  }

  /** @param {Point} point */
  canLift(point) {
    if (this.#isSending || !this.#session.isHumanTurn) return false;
    return this.entry.isInChain
      ? point === this.entry.held
      : this.#board.men.sideOn(point) === this.#session.state.turn;
  }

  /** @param {Point} point */
  lift(point) {
    if (!this.entry.isInChain) this.#choose(point);
  }

  /**
   * @param {Point} from
   * @param {Point | null} to
   */
  drop(from, to) {
    if (to && to !== from && from === this.entry.held) this.#land(to, true);
  }

  /** @param {Point} point */
  tap(point) {
    const { entry } = this;
    if (this.#isSending || !this.#session.isHumanTurn) return;
    if (entry.isInChain && point === entry.held) this.finish();
    else if (this.canLift(point)) this.#choose(point === entry.held ? null : point);
    else if (entry.huffable.has(point)) this.#huff(point);
    else if (entry.held) this.#land(point, false);
  }

  /** @param {Point | null} point */
  #choose(point) {
    clearNotice();
    this.entry.path = point ? [point] : [];
    this.#mark();
  }

  /** @param {Point} point */
  #huff(point) {
    this.entry.huff = point;
    this.#board.men.take(point);
    this.#board.suggest([]);
    this.#choose(null);
    this.finish();
  }

  /**
   * @param {Point} point
   * @param {boolean} isCarried
   */
  #land(point, isCarried) {
    const { entry } = this;
    const reach = entry.reach(point);
    if (!reach) return this.#explain(entry.textWith(point));
    const stretch = entry.stretch(reach.way, reach.legs);
    entry.advance(reach.way, reach.legs);
    clearNotice();
    this.#board.suggest([]);
    this.#board.men.travel(stretch, isCarried && stretch.points.length === 2 && stretch.loops.length === 0);
    this.#trail = entry.travelled(reach.way);
    if (entry.targets.size === 0) this.finish();
    this.#mark();
  }

  /** Only the server knows why a move is not among the legal ones. @param {string} move */
  #explain(move) {
    this.#session
      .play(move, "typed")
      .catch((error) => showNotice((error instanceof ApiError && error.refusal) || error));
  }

  /** @param {Change} change */
  #follow(change) {
    const { ply, state, settings } = this.#session;
    const [board, before] = [this.#board, this.#shown];
    this.#shown = settings.editing ? null : ply;
    if (ply !== before || !this.#session.isIn("analyse")) {
      this.#values = {};
      board.suggest([]);
    }
    if (settings.editing) return;
    board.drawBoard(state, settings.flipped);
    board.element.dataset.fen = state.fen;
    board.handler = this;
    const { entry } = this;
    if (change === "adjusted" && ply === before && entry.hasBegun && this.#session.isHumanTurn) {
      board.men.arrange(entry.menAfter(state.men, this.#trail));
      return this.#mark();
    }
    if (entry.hasBegun && !this.#isSending) showNews(CANCELLED);
    if (change !== "entered") board.men.settle();
    if (change !== "entered" && before && !entry.hasBegun) this.#animate(before, ply);
    this.reset();
  }

  /**
   * @param {Ply} from
   * @param {Ply} to
   */
  #animate(from, to) {
    const { men } = this.#board;
    const [forward, back] = [to.parent === from && routeOf(to), from.parent === to && routeOf(from)];
    if (forward) {
      if (to.state?.last?.huff) men.take(to.state.last.huff);
      men.travel(forward);
    } else if (back) {
      men.travel({ points: back.points.toReversed(), loops: back.loops.toReversed(), captures: [] });
    }
  }

  #mark() {
    const { entry } = this;
    const { ply, state } = this.#session;
    /** @param {Way[]} ways */
    const bestOf = (ways) => BEST_FIRST.find((value) => ways.some(({ move }) => this.#values[move.move] === value));
    const targets = [...entry.targets].map(([point, ways]) => ({
      point,
      leg: entry.stretch(ways[0], 1),
      value: bestOf(ways),
    }));
    this.#board.mark({
      trail: entry.hasBegun ? this.#trail : routeOf(ply),
      huffed: entry.hasBegun ? entry.huff : state.last?.huff,
      ...(this.#isSending ? {} : { held: entry.held, obliged: entry.obliged, huffable: entry.huffable, targets }),
    });
    if (!this.#isSending) this.#onMarked(this);
  }
}

/** @param {Ply} ply */
function routeOf(ply) {
  return ply.route ?? ply.state?.last?.routes[0] ?? null;
}
