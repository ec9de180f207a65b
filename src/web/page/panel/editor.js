// Setting up a position. The server judges it when the player is done.

import { callApi } from "../backend.js";
import { typedById, onClick, byId } from "../dom.js";
import { Tree } from "../game/tree.js";
import { showNotice, clearNotice } from "../notice.js";
import { setStatus } from "../status.js";

/** @import { Board } from "../board/board.js" */
/** @import { InputHandler } from "../board/gestures.js" */
/** @import { Session } from "../game/session.js" */

/** @param {Setup} setup */
const startOf = (setup) => callApi("state", { ...setup, fen: null, moves: [] });

/** @implements {InputHandler} */
export class Editor {
  #session;
  #board;
  #turn = typedById("editor-turn", HTMLSelectElement);
  #game = typedById("editor-game", HTMLSelectElement);
  /** The game that is being set up, and any position of it, for its board. @type {{ setup: Setup, state: State }} */
  #stage;
  /** @type {Map<Point, Side>} */
  #men = new Map();

  /**
   * @param {Session} session
   * @param {Board} board
   */
  constructor(session, board) {
    this.#session = session;
    this.#board = board;
    this.#stage = { setup: session.tree.setup, state: session.state };
    this.#game.append(...session.site.games.map(({ name, title }) => new Option(title, name)));
    this.#game.addEventListener("change", () => this.#changeGame().catch(showNotice));
    onClick("edit", () => {
      if (session.settings.editing) return;
      session.draft = null;
      session.adjust({ editing: true });
    });
    onClick("editor-cancel", () => {
      session.adjust({ editing: false });
      byId("edit").focus({ preventScroll: true });
    });
    onClick("editor-clear", () => this.#load({ men: [], turn: "white" }));
    onClick("editor-start", () => startOf(this.#stage.setup).then((start) => this.#load(start), showNotice));
    for (const mode of /** @type {const} */ (["play", "analyse"])) {
      onClick(`editor-${mode}`, () => {
        session
          .open(new Tree(session.setup), { mode })
          .then(() => byId("status").focus({ preventScroll: true }), showNotice);
      });
    }
    this.#turn.addEventListener("change", () => this.#draw());
    session.subscribe(() => {
      if (!session.settings.editing) return;
      if (board.handler === this) return this.#draw();
      board.handler = this;
      this.#stage = { setup: session.tree.setup, state: session.state };
      this.#game.value = session.state.game;
      setStatus({ headline: "Set up a position", detail: "Tap a point to add or remove a man, or drag one." });
      this.#load(session.state);
    });
  }

  /** The men stay if the board does. */
  async #changeGame() {
    const { tree, state: before } = this.#session;
    const game = this.#game.value;
    const setup = game === before.game ? tree.setup : { game, rules: {}, fen: null };
    const state = await startOf(setup);
    if (game !== this.#game.value || !this.#session.settings.editing) return;
    const isSameBoard = state.points.length === this.#stage.state.points.length;
    this.#stage = { setup, state };
    if (isSameBoard) this.#draw();
    else this.#load(state);
    this.#session.notify("adjusted");
  }

  /** @param {Point} point */
  canLift(point) {
    return this.#men.has(point);
  }

  lift() {
    clearNotice();
  }

  /**
   * @param {Point} from
   * @param {Point | null} to Off the board, the man is removed.
   */
  drop(from, to) {
    const side = this.#men.get(from);
    this.#men.delete(from);
    if (to && side) this.#men.set(to, side);
    this.#draw();
  }

  /** @param {Point} point */
  tap(point) {
    const brush = typedById("white-brush", HTMLInputElement).checked ? "white" : "black";
    if (typedById("eraser", HTMLInputElement).checked || this.#men.get(point) === brush) this.#men.delete(point);
    else this.#men.set(point, brush);
    this.#draw();
  }

  /** @param {Pick<State, "men" | "turn">} position */
  #load({ men, turn }) {
    this.#men = new Map(men.map(({ point, side }) => [point, side]));
    this.#turn.value = turn;
    this.#draw();
  }

  #draw() {
    clearNotice();
    this.#session.draft = { ...this.#stage.setup, game: this.#stage.state.game, fen: this.#fen };
    this.#board.drawBoard(this.#stage.state, this.#session.settings.flipped);
    this.#board.men.arrange([...this.#men].map(([point, side]) => ({ point, side })));
    this.#board.mark({});
    byId("editor-fen").textContent = this.#fen;
  }

  get #fen() {
    /** @type {string[][]} */
    const ranks = [];
    for (const { name, x, y } of this.#stage.state.points) (ranks[y] ??= [])[x] = this.#men.get(name)?.[0] ?? ".";
    const board = ranks.map((rank) => rank.join("").replace(/\.+/g, (gap) => String(gap.length)));
    return `${board.reverse().join("/")} ${this.#turn.value[0]} 0 1`;
  }
}
