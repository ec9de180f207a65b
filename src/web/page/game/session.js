// What this tab shows: a game, a place in it and who is playing. Every part of the page follows its changes.

import { callApi } from "../backend.js";
import { showNews, showNotice, clearNotice } from "../notice.js";
import { capitalise, otherSide, resultOf } from "../format.js";

/** @import { Ply, Tree } from "./tree.js" */

/**
 * @typedef {object} Settings
 * @property {"play" | "analyse"} mode
 * @property {number | null} opponent An engine's place in the site's list, or `null` for another person.
 * @property {Side} side The person's, against an engine.
 * @property {number} level
 * @property {number} analyst The engine that analyses.
 * @property {number} lines How many it gives; 0 turns it off.
 * @property {boolean} flipped
 * @property {boolean} editing
 * @property {boolean} reviewing Whether a review has the processors.
 */

/**
 * Why the session changed: a game was `restored` from the address or newly `opened`; a move was `entered` on the
 * board, `typed`, or `answered` by the engine; the player `went` to another ply, or `adjusted` a setting or
 * the game's notes.
 * @typedef {"restored" | "opened" | "entered" | "typed" | "answered" | "went" | "adjusted"} Change
 */

export const MIN_LEVEL = -1;
export const MAX_LEVEL = 20;
export const MAX_LINES = 5;
/** @type {Settings} */
export const DEFAULT_SETTINGS = {
  mode: "play",
  opponent: 0,
  side: "white",
  level: 5,
  analyst: 0,
  lines: 3,
  flipped: false,
  editing: false,
  reviewing: false,
};

const NEW_GAME = "This is a new game. The browser's Back button returns to the old one";

export class Session {
  settings = DEFAULT_SETTINGS;
  /** @type {((change: Change) => void)[]} */
  #listeners = [];
  /** Counts requests for another position, so that only the latest takes effect. */
  #requests = 0;
  /** The game last asked for. A move that lands while it loads does not call it off. @type {Tree | null} */
  #opening = null;
  /** For each removal and each declared result: how to reverse it, and where the player was. @type {[() => void, Ply][]} */
  #undoings = [];
  /** What the position editor holds. @type {Setup | null} */
  draft = null;

  /**
   * @param {Site} site
   * @param {Tree} tree
   * @param {State} state That of the tree's root.
   */
  constructor(site, tree, state) {
    this.site = site;
    this.tree = tree;
    this.ply = tree.root;
    this.state = state;
    /** The ply last asked for, so that quick key presses add up. */
    this.target = this.ply;
  }

  /** @param {(change: Change) => void} listener */
  subscribe(listener) {
    this.#listeners.push(listener);
  }

  /** @param {Change} change */
  notify(change) {
    if (change !== "answered") clearNotice();
    for (const listener of this.#listeners) listener(change);
  }

  get line() {
    return this.tree.lineTo(this.ply);
  }

  /** That of the position on the board, which may be the editor's. */
  get setup() {
    return (this.settings.editing && this.draft) || this.tree.setup;
  }

  get game() {
    const shown = (this.settings.editing && this.draft?.game) || this.state.game;
    return this.site.games.find(({ name }) => name === shown);
  }

  /** The list has our own engine last. */
  get ourEngine() {
    return this.site.engines.length - 1;
  }

  /** Whether moves in Play belong to this game. If not, they start a new one. */
  get isLive() {
    return !this.tree.isRecord && this.tree.result === null;
  }

  get canUndo() {
    return this.#undoings.length > 0;
  }

  /** As in PGN, if the game ends here. */
  get result() {
    return resultOf(this.state) ?? (this.ply.children.length === 0 ? this.ply.result : null);
  }

  /** @param {Settings["mode"]} mode */
  isIn(mode) {
    return this.settings.mode === mode && !this.settings.editing;
  }

  /** The side that an engine is playing now, if any. */
  get engineSide() {
    return this.isIn("play") && this.isLive && this.settings.opponent !== null ? otherSide(this.settings.side) : null;
  }

  get isHumanTurn() {
    const isOver = this.isIn("play") ? this.result !== null : this.state.result !== "none";
    return !this.settings.editing && !isOver && this.state.turn !== this.engineSide;
  }

  /** @param {Side} side */
  nameOf(side) {
    return (this.engineSide === null ? this.tree.tag(side) : this.#playerOf(side)) ?? capitalise(side);
  }

  /** `null` when two people play. @param {Side} side */
  #playerOf(side) {
    const { opponent, level } = this.settings;
    if (opponent === null) return null;
    return side === this.settings.side ? "You" : `${this.site.engines[opponent]}, level ${level}`;
  }

  #namePlayers() {
    this.tree.setTags({ White: this.#playerOf("white"), Black: this.#playerOf("black") });
  }

  /**
   * Shows another game. If the server finds fault with it, this throws and changes nothing.
   * @param {Tree} tree
   * @param {Partial<Settings>} settings
   * @param {Ply} ply
   * @param {Change} change
   */
  async open(tree, settings, ply = tree.root, change = "opened") {
    this.#opening = tree;
    for (const end of tree.plies().filter(({ children }) => children.length === 0)) await tree.stateOf(end);
    await tree.stateOf(tree.root);
    const state = await tree.stateOf(ply);
    if (tree !== this.#opening) return;
    this.#requests += 1;
    this.#adopt(tree, settings);
    this.#arrive(ply, state, change);
  }

  /** Starts a new game from `ply`, with the person to move. This one stays as it is, behind Back. @param {Ply} ply */
  async playOn(ply) {
    const { turn } = await this.tree.stateOf(ply);
    const tree = this.tree.upTo(ply);
    const flipped = this.settings.opponent === null ? this.settings.flipped : turn === "black";
    await this.open(tree, { mode: "play", side: turn, flipped }, tree.root.end);
    showNews(NEW_GAME);
  }

  /** @param {Ply | null | undefined} ply */
  async go(ply) {
    if (!ply || this.settings.editing) return;
    const request = ++this.#requests;
    this.target = ply;
    try {
      const state = await this.tree.stateOf(ply);
      if (request === this.#requests) this.#arrive(ply, state, "went");
    } catch (error) {
      this.target = this.ply;
      showNotice(error);
    }
  }

  /**
   * Plays a move from here. If the server refuses it, this throws and changes nothing.
   * @param {string} move
   * @param {Change} change
   * @param {Route | null} route
   */
  async play(move, change, route = null) {
    const { line } = this;
    const request = ++this.#requests;
    const state = await callApi("state", { ...line, moves: [...line.moves, move] });
    // The player may have changed sides since the engine chose its move.
    if (request !== this.#requests || (change === "answered" && this.state.turn !== this.engineSide)) return;
    const isNewGame = this.#leaveClosedGame();
    const next = this.tree.extend(this.ply, state.last?.move ?? move);
    Object.assign(next, { state, route, isCapture: Boolean(state.last?.captures.length) });
    if (this.isIn("play")) {
      next.promote();
      this.#namePlayers();
    }
    this.#arrive(next, state, change);
    if (isNewGame) showNews(NEW_GAME);
  }

  /** Goes along legal moves from here. @param {string[]} moves */
  async explore(moves) {
    this.#leaveClosedGame();
    await this.go(moves.reduce((ply, move) => this.tree.extend(ply, move), this.ply));
  }

  /** Removes `ply` and all that follows it. @param {Ply} ply */
  async cut(ply) {
    // A second press may come before the position of the first.
    if (!ply.parent || this.settings.editing || !ply.siblings.includes(ply)) return;
    this.#undoings.push([ply.remove(), this.ply]);
    await this.go(ply.parent);
  }

  /**
   * Ends the game where its main line stands.
   * @param {string} result As in PGN.
   * @param {"resignation" | "agreement" | "time"} reason
   */
  async declare(result, reason) {
    if (!this.isLive) return;
    const { end } = this.tree.root;
    this.#namePlayers();
    this.tree.setTags({ Termination: reason === "time" ? "time forfeit" : "normal", Reason: reason });
    end.result = result;
    if (reason !== "time") this.#undoings.push([() => (end.result = null), end]);
    await this.go(end);
  }

  async undo() {
    const [reverse, ply] = this.#undoings.pop() ?? [];
    reverse?.();
    await this.go(ply);
  }

  /** @param {Partial<Settings>} settings */
  adjust(settings) {
    this.settings = { ...this.settings, ...settings };
    if (this.isIn("play") && this.isLive && this.tree.hasPlayers) this.#namePlayers();
    this.notify("adjusted");
  }

  /** Moves to a new game if a move from here would rewrite this one, and says whether it did. */
  #leaveClosedGame() {
    const isClosed = this.isIn("play") ? !this.isLive : this.tree.root.result !== null;
    if (!isClosed) return false;
    this.#adopt(this.tree.upTo(this.ply), { side: this.state.turn });
    this.#arrive(this.tree.root.end, this.state, "opened");
    return true;
  }

  /**
   * @param {Tree} tree
   * @param {Partial<Settings>} settings
   */
  #adopt(tree, settings) {
    if (tree !== this.tree) this.#undoings = [];
    this.tree = tree;
    this.settings = { ...this.settings, editing: false, reviewing: false, ...settings };
  }

  /**
   * @param {Ply} ply
   * @param {State} state
   * @param {Change} change
   */
  #arrive(ply, state, change) {
    this.ply = this.target = ply;
    this.state = state;
    this.notify(change);
  }
}
