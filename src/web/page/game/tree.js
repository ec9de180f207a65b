// A game with its variations.

import { callApi } from "../backend.js";

/** A position, and the move that led to it. Its first child is its main line. */
export class Ply {
  /** @type {Ply[]} */
  children = [];
  comment = "";
  /** @type {Score | null} */
  score = null;
  /** The result that a record gives for a game that ended here, by the rules or not. @type {string | null} */
  result = null;
  /** The way that a person took, of the several that a move may have. @type {Route | null} */
  route = null;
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
  }

  /** The ply after `move`, which is added if it is new. @param {string} move */
  after(move) {
    let child = this.children.find((known) => known.move === move);
    if (!child) this.children.push((child = new Ply(this, move)));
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

  promote() {
    for (const ply of this.path) ply.siblings.unshift(...ply.siblings.splice(ply.siblings.indexOf(ply), 1));
  }

  remove() {
    if (this.parent) this.parent.children = this.siblings.filter((sibling) => sibling !== this);
  }
}

export class Tree {
  root = new Ply(null, "");
  /** @type {[string, string][]} */
  tags = [];

  /** @param {Setup} setup */
  constructor({ game, rules, fen }) {
    /** @type {Setup} */
    this.setup = { game, rules, fen };
  }

  /** @param {AnnotatedGame} record */
  static of({ line, tags, comments, scores, result }) {
    const tree = new Tree(line);
    tree.tags = tags;
    let ply = tree.root;
    line.moves.forEach((move, index) => {
      ply.score = scores[index] ?? null;
      ply = ply.after(move);
      ply.comment = comments[index] ?? "";
    });
    ply.result = result;
    return tree;
  }

  /** @param {string} name */
  tag(name) {
    return this.tags.find(([known]) => known.toLowerCase() === name.toLowerCase())?.[1];
  }

  /**
   * @param {string} white
   * @param {string} black
   */
  namePlayers(white, black) {
    this.tags = [["White", white], ["Black", black], ...this.tags.filter(([name]) => !/^(white|black)$/i.test(name))];
  }

  /** @param {Ply} ply @returns {Line} */
  lineTo(ply) {
    return { ...this.setup, moves: ply.path.map(({ move }) => move) };
  }

  /** @param {Ply} ply */
  async stateOf(ply) {
    ply.state ??= await callApi("state", this.lineTo(ply));
    // An address may spell a move in any way that the server reads.
    ply.move = ply.state.last?.move ?? "";
    return ply.state;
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
    yield this.root;
    yield* lineFrom(this.root.children[0]);
  }

  /** The same without the brackets. */
  plies() {
    return [...this.written()].filter((item) => item instanceof Ply);
  }
}

/**
 * @param {Ply | undefined} first
 * @returns {Generator<Ply | "(" | ")">}
 */
function* lineFrom(first) {
  for (let ply = first; ply; ply = ply.children[0]) {
    yield ply;
    if (ply.siblings[0] !== ply) continue;
    for (const sibling of ply.siblings.slice(1)) {
      yield "(";
      yield* lineFrom(sibling);
      yield ")";
    }
  }
}
