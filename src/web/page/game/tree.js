// A game with its variations.

import { moveText, resultOf } from "../format.js";

/** @import { Services } from "../services.js" */

/** A position, and the move that led to it. Its first child is its main line. */
export class Ply {
  /** @type {Ply[]} */
  children = [];
  /** The comment after the move. The root's is the one before the first move. */
  comment = "";
  /** What the engine that made the move wrote ahead of that, such as `+0.25/12 0.031s`. */
  remark = "";
  /** The comment before the move, where it begins a variation. */
  preface = "";
  /** The comment after the variation that this move begins. The root's is the one after the result. */
  afterword = "";
  /** By the numbers of PGN. @type {number[]} */
  glyphs = [];
  /** `null` until the back end has been asked. @type {boolean | null} */
  isCapture = null;
  /** @type {Score | null} */
  score = null;
  /** The result that a record gives for a game that ended here, by the rules or not. @type {string | null} */
  result = null;
  /** Whether it was played on the clock, and so earns an increment. */
  isTimed = false;
  /** @type {State | null} */
  state = null;

  /**
   * @param {Ply | null} parent
   * @param {string} move
   */
  constructor(parent, move) {
    this.parent = parent;
    this.move = move;
    /** @type {number} */
    this.depth = parent ? parent.depth + 1 : 0;
    /** @type {Ply} */
    this.root = parent?.root ?? this;
  }

  /** All that a person or a record has put on it. */
  get notes() {
    const { comment, remark, preface, afterword, glyphs, result, isTimed } = this;
    return { comment, remark, preface, afterword, glyphs, result, isTimed };
  }

  /** The ply after `move`, which is added if it is new. @param {string} move */
  after(move) {
    return this.children.find((known) => known.move === move) ?? this.add(move);
  }

  /** A record may give one move twice, each time with its own sequel. @param {string} move */
  add(move) {
    const child = new Ply(this, move);
    this.children.push(child);
    return child;
  }

  /** Every ply from the first move to this one. */
  get path() {
    const plies = [];
    for (let ply = /** @type {Ply} */ (this); ply.parent; ply = ply.parent) plies.push(ply);
    return plies.reverse();
  }

  /** Where the main line from here ends. */
  get end() {
    let ply = /** @type {Ply} */ (this);
    while (ply.children[0]) ply = ply.children[0];
    return ply;
  }

  /** The moves tried in this one's place, itself included. @returns {Ply[]} */
  get siblings() {
    return this.parent?.children ?? [this];
  }

  get isOnMainLine() {
    return this.path.every((ply) => ply.siblings[0] === ply);
  }

  /** Whether it is still in its game. */
  get isAttached() {
    return this.path.every((ply) => ply.siblings.includes(ply));
  }

  promote() {
    for (const ply of this.path) ply.siblings.unshift(...ply.siblings.splice(ply.siblings.indexOf(ply), 1));
  }

  remove() {
    this.siblings.splice(this.siblings.indexOf(this), 1);
  }
}

export class Tree {
  root = new Ply(null, "");
  /** @type {[string, string][]} */
  tags = [];
  /** Whether it was loaded, and so is not this player's to go on with. */
  isRecord = false;
  /** @type {Clock | null} */
  clock = null;
  /** The game of a tournament that this is, as it was recorded. @type {Origin | null} */
  origin = null;

  /** @param {Setup} setup */
  constructor({ game, rules, fen }) {
    /** @type {Setup} */
    this.setup = { game, rules, fen };
  }

  /** As in PGN, if the main line ends the game. */
  get result() {
    const { state, result } = this.root.end;
    return (state && resultOf(state)) ?? result;
  }

  /** A new game with the moves that lead to `last`, and nothing else. @param {Ply} last */
  upTo(last) {
    const tree = new Tree(this.setup);
    tree.root.state = this.root.state;
    last.path.reduce(
      (ply, { move, state, isCapture }) => Object.assign(ply.add(move), { state, isCapture }),
      tree.root,
    );
    return tree;
  }

  /**
   * The ply after `move`. To go on from the end of a recorded game is a variation, which as in PGN repeats the last move.
   * @param {Ply} ply
   * @param {string} move
   */
  extend(ply, move) {
    const isSealed = ply === this.root.end && (ply.result !== null || (this.isRecord && this.hasPlayers));
    if (!isSealed || !ply.parent) return ply.after(move);
    const twin = ply.siblings.find((other) => other !== ply && other.move === ply.move) ?? ply.parent.add(ply.move);
    return Object.assign(twin, { state: ply.state, isCapture: ply.isCapture }).after(move);
  }

  get hasPlayers() {
    return Boolean(this.tag("White") ?? this.tag("Black"));
  }

  /** @param {string} name */
  tag(name) {
    return this.tags.find(([known]) => known.toLowerCase() === name.toLowerCase())?.[1];
  }

  /** @param {Record<string, string | null>} values `null` removes a tag. */
  setTags(values) {
    for (const [name, value] of Object.entries(values)) {
      this.tags = this.tags.filter(([known]) => known.toLowerCase() !== name.toLowerCase());
      if (value !== null) this.tags.push([name, value]);
    }
  }

  /** @param {Ply} ply @returns {Line} */
  lineTo(ply) {
    return { ...this.setup, moves: ply.path.map(({ move }) => move) };
  }

  /** Whether `stateOf` has nothing to ask. @param {Ply} ply */
  isLoaded({ state, path }) {
    // Only on a board with loops does a move's name not show that it captures.
    return state !== null && (state.loops.length === 0 || path.every(({ isCapture }) => isCapture !== null));
  }

  /** @param {Ply} ply @param {Services["ask"]} ask */
  async stateOf(ply, ask) {
    const state = ply.state ?? (await ask("state", this.lineTo(ply)));
    // Of two answers the first is kept, since the board tells positions apart by their identity.
    ply.state ??= state;
    // An address may spell a move in any way that the server reads.
    ply.move = state.last?.move ?? "";
    ply.isCapture = Boolean(state.last?.captures.length);
    if (!this.isLoaded(ply)) {
      const captures = await ask("captures", this.lineTo(ply));
      ply.path.forEach((earlier, index) => (earlier.isCapture = captures[index]));
    }
    return ply.state;
  }

  /** @param {Ply} ply */
  labelOf({ move, isCapture }) {
    return moveText(move, isCapture, this.root.state);
  }

  /** The number and side of the move that reaches this depth. The root's state must be known. @param {number} depth */
  turnAt(depth) {
    const [, side, , first] = this.root.state?.fen.split(" ") ?? [];
    const count = depth - (side === "b" ? 0 : 1);
    /** @type {Side} */
    const mover = count % 2 === 0 ? "white" : "black";
    return { number: Number(first) + Math.floor(count / 2), mover };
  }

  /** As in `12.` or `12…`. @param {number} depth */
  numberAt(depth) {
    const { number, mover } = this.turnAt(depth);
    return `${number}${mover === "white" ? "." : "…"}`;
  }

  /** The root, then all plies in the order of PGN, with each variation in brackets after the move that it replaces. */
  *written() {
    // A list and not recursion, since a file may nest its variations to any depth.
    /** @type {(Ply | "(" | ")")[]} */
    const waiting = [this.root];
    for (let item = waiting.pop(); item; item = waiting.pop()) {
      yield item;
      if (!(item instanceof Ply)) continue;
      waiting.push(...item.children.slice(0, 1));
      if (item.siblings[0] === item)
        item.siblings
          .slice(1)
          .reverse()
          .forEach((other) => waiting.push(")", other, "("));
    }
  }

  /** The same without the brackets. */
  plies() {
    return [...this.written()].filter((item) => item instanceof Ply);
  }
}
