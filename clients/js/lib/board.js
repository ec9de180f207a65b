import { Instance } from "./instance.js";
import { module } from "./module.js";

/** @typedef {"white" | "black"} Side */
/** @typedef {Record<string, string | number | boolean>} Rules */

/**
 * @typedef {object} BoardSetup
 * @property {string} [game] `alquerque`, which is the default, `alquerque-alfonso`, `alquerque-bell` or `surakarta`.
 * @property {Rules} [rules] Changes to single rules, as in `{ Huffing: true }`.
 * @property {string} [fen] The start, if it is not the usual one.
 * @property {readonly string[]} [moves] Moves to play from there.
 */

/**
 * @typedef {object} Outcome
 * @property {Side | null} winner `null` for a draw.
 * @property {string} reason `captured`, `blocked`, `repetition`, `quiet-limit` or `walled-in`.
 */

const referee = await Instance.of(module);
/** The referee holds one game at a time. @type {Board | null} */
let loaded = null;

/** A start position and the moves played from it. Moves are strings, like `"c2c3"`. Bad input throws an `Error`. */
export class Board {
  /** @type {string} */
  #game;
  /** @type {[string, string | number | boolean][]} */
  #rules;
  /** @type {string} */
  #startFen;
  /** @type {string[]} */
  #moves;

  /** @param {BoardSetup} [setup] */
  constructor({ game = "alquerque", rules = {}, fen, moves = [], ...others } = {}) {
    if (Object.keys(others).length > 0) throw new TypeError("expected an object with only game, rules, fen and moves");
    const read = this.#load(game, Object.entries(rules), fen?.trim(), moves);
    this.#game = read.game;
    this.#startFen = read.startFen;
    this.#moves = read.moves;
    this.#rules = this.#ask("rules");
  }

  /** @returns {string} */
  get game() {
    return this.#game;
  }

  /** The value in force of each rule that the game has. @returns {Rules} */
  get rules() {
    return Object.fromEntries(this.#rules);
  }

  /** @returns {string} */
  get startFen() {
    return this.#startFen;
  }

  /** The moves played so far. @returns {string[]} */
  get moves() {
    return [...this.#moves];
  }

  /** @returns {Side} */
  get turn() {
    return this.#ask("turn");
  }

  /** The legal moves, sorted. A repetition or the quiet limit takes none away. @returns {string[]} */
  get legalMoves() {
    return this.#ask("legalMoves");
  }

  /** @returns {string} */
  fen() {
    return this.#ask("fen");
  }

  /** Plays a move in any spelling, or throws and changes nothing. @param {string} move @returns {void} */
  push(move) {
    this.#moves.push(this.#ask({ push: String(move) }));
  }

  /** Takes back the last move and returns it, if there is one. @returns {string | undefined} */
  pop() {
    this.#ask("pop");
    return this.#moves.pop();
  }

  /** The same game, to be played on apart from this one. @returns {Board} */
  copy() {
    return new Board(this.toJSON());
  }

  /** How the game has ended, if it has. @returns {Outcome | null} */
  outcome() {
    return this.#ask("outcome");
  }

  /** @returns {boolean} */
  isOver() {
    return this.outcome() !== null;
  }

  /** The board's points and lines, and each move's captures and routes. @returns {import("./state.js").State} */
  state() {
    return this.#ask("state");
  }

  /** A diagram. @returns {string} */
  toString() {
    return this.#ask("diagram");
  }

  /** What the constructor needs to make this board again. @returns {Required<BoardSetup>} */
  toJSON() {
    return { game: this.#game, rules: this.rules, fen: this.#startFen, moves: this.moves };
  }

  /**
   * @param {string} game
   * @param {[string, unknown][]} rules
   * @param {string | undefined} fen
   * @param {readonly string[]} moves
   * @returns {{ game: string, startFen: string, moves: string[] }}
   */
  #load(game, rules, fen, moves) {
    const read = referee.ask({
      load: { game, rules: rules.map(([name, value]) => [name, String(value)]), fen, moves },
    });
    loaded = this;
    return read;
  }

  /** @param {unknown} request @returns {any} */
  #ask(request) {
    if (loaded !== this) this.#load(this.#game, this.#rules, this.#startFen, this.#moves);
    return referee.ask({ board: request });
  }
}
