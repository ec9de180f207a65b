import { RULES_MODULE } from "../dist/rules-module.js";
import { fromBase64 } from "./base64.js";
import { answerer, toJson } from "./instance.js";
import { namesAndValues } from "./settings.js";

/** @typedef {"white" | "black"} Side */
/** @typedef {import("../dist/names.js").Game} Game */
/** @typedef {import("../dist/names.js").Rules} Rules */

/**
 * @typedef {object} BoardSetup
 * @property {Game} [game] The default is `alquerque`.
 * @property {Rules} [rules] Changes to single rules, as in `{ Huffing: true }`.
 * @property {string} [fen] The start, if it is not the usual one.
 * @property {readonly string[]} [moves] Moves to play from there.
 */

/**
 * @typedef {object} Outcome
 * @property {Side | null} winner `null` for a draw.
 * @property {"captured" | "blocked" | "repetition" | "quiet-limit" | "walled-in"} reason
 */

/** @type {((request: string) => any) | undefined} */
let referee;
/** The referee holds one game at a time. @type {Board | null} */
let loaded = null;

/** A start position and the moves played from it. Moves are strings, like `"c2c3"`. Bad input throws an `Error`. */
export class Board {
  /** @type {Game} */
  #game;
  /** @type {Rules} */
  #rules;
  /** @type {string} */
  #startFen;
  /** @type {string[]} */
  #moves;

  /** @param {BoardSetup} [setup] */
  constructor({ game = "alquerque", rules = {}, fen, moves = [], ...others } = {}) {
    if (Object.keys(others).length > 0) throw new TypeError("expected an object with only game, rules, fen and moves");
    const [ownGame, ownRules, startFen, ownMoves] = this.#load(game, rules, fen?.trim(), moves);
    this.#game = ownGame;
    this.#rules = Object.fromEntries(ownRules);
    this.#startFen = startFen;
    this.#moves = ownMoves;
  }

  /** @returns {Game} */
  get game() {
    return this.#game;
  }

  /** The value in force of each rule that the game has. @returns {Rules} */
  get rules() {
    return { ...this.#rules };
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
    this.#moves.push(this.#ask(`push ${String(move)}`));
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
    const end = this.#ask("outcome");
    return end && { winner: end[0], reason: end[1] };
  }

  /** @returns {boolean} */
  isOver() {
    return this.outcome() !== null;
  }

  /** What `<qirkat-board>` takes: the points, the men and each move's routes. @returns {import("./state.js").State} */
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
   * @param {object} rules
   * @param {string | undefined} fen
   * @param {readonly string[]} moves
   * @returns {[Game, [string, unknown][], string, string[]]} The same, as the engine writes them.
   */
  #load(game, rules, fen, moves) {
    const read = ask(`load ${toJson({ game, rules: namesAndValues(rules), fen, moves })}`);
    loaded = this;
    return read;
  }

  /** @param {string} request @returns {any} */
  #ask(request) {
    if (loaded !== this) this.#load(this.#game, this.#rules, this.#startFen, this.#moves);
    return ask(request);
  }
}

/** @param {string} request One of those in `src/board.rs`. @returns {any} */
function ask(request) {
  referee ??= answerer(new WebAssembly.Module(fromBase64(RULES_MODULE)), "board");
  const [error, value] = referee(request);
  if (error !== null) throw new Error(error);
  return value;
}
