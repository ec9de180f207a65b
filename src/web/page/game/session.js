// What this tab shows: a game, a place in it and who is playing. Every part of the page follows its changes.

import { callApi } from "../backend.js";
import { showNotice, clearNotice } from "../notice.js";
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
 */

/**
 * Why the session changed: a game was `restored` from the address or newly `opened`; a move was `entered` on the
 * board, `typed`, or `answered` by the engine; the player `went` to another ply or `adjusted` a setting.
 * @typedef {"restored" | "opened" | "entered" | "typed" | "answered" | "went" | "adjusted"} Change
 */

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
};

export class Session {
  settings = DEFAULT_SETTINGS;
  /** @type {((change: Change) => void)[]} */
  #listeners = [];
  /** Counts requests for another position, so that only the latest takes effect. */
  #requests = 0;
  /** The game last asked for. A move that lands while it loads does not call it off. @type {Tree | null} */
  #opening = null;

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

  get game() {
    return this.site.games.find(({ name }) => name === this.state.game);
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
    return this.isIn("play") && this.settings.opponent !== null ? otherSide(this.settings.side) : null;
  }

  get isHumanTurn() {
    return !this.settings.editing && this.state.result === "none" && this.state.turn !== this.engineSide;
  }

  /** @param {Side} side */
  nameOf(side) {
    const { opponent, level } = this.settings;
    if (this.engineSide === null) return this.tree.tag(side) ?? capitalise(side);
    return side === this.engineSide ? `${this.site.engines[opponent ?? 0]}, level ${level}` : "You";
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
    this.tree = tree;
    this.settings = { ...this.settings, editing: false, ...settings };
    this.#arrive(ply, state, change);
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
    const { ply, line } = this;
    const request = ++this.#requests;
    const state = await callApi("state", { ...line, moves: [...line.moves, move] });
    if (request !== this.#requests) return;
    const next = Object.assign(ply.after(state.last?.move ?? move), { state, route });
    if (this.isIn("play")) next.promote();
    if (change === "answered") this.tree.namePlayers(this.nameOf("white"), this.nameOf("black"));
    this.#arrive(next, state, change);
  }

  /** Removes `ply` and all that follows it. @param {Ply} ply */
  async cut(ply) {
    if (!ply.parent || this.settings.editing) return;
    ply.remove();
    await this.go(ply.parent);
  }

  /** @param {Partial<Settings>} settings */
  adjust(settings) {
    this.settings = { ...this.settings, ...settings };
    this.notify("adjusted");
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
