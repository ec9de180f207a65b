// A turn that is being entered a piece at a time. It knows only the routes that the server listed.

/**
 * One route of one move, with the points at which a player puts the man down.
 * @typedef {{ move: Move, route: Route, stops: Point[] }} Way
 */

export class MoveEntry {
  /** @type {Point | null} */
  huff = null;
  /** The chosen man's point, then each point that it has landed on. @type {Point[]} */
  path = [];
  /** @type {Way[]} */
  #ways;

  /** @param {Move[]} moves */
  constructor(moves) {
    const stopsOf = (/** @type {Route} */ { points, loops }) =>
      loops.length > 0 ? [...points.slice(0, 1), ...points.slice(-1)] : points;
    this.#ways = moves.flatMap((move) => move.routes.map((route) => ({ move, route, stops: stopsOf(route) })));
  }

  /** Where the chosen man stands now. */
  get held() {
    return this.path.at(-1) ?? null;
  }

  get isInChain() {
    return this.path.length > 1;
  }

  /** Whether the board already differs from the position. */
  get hasBegun() {
    return this.huff !== null || this.isInChain;
  }

  get huffable() {
    return new Set(this.hasBegun ? [] : this.#ways.flatMap(({ move }) => move.huff ?? []));
  }

  /** The men that can move, if every move captures. */
  get obliged() {
    const ways = this.#ways.filter(({ move }) => move.huff === this.huff);
    const applies = !this.isInChain && ways.every(({ move }) => move.captures.length > 0);
    return new Set(applies ? ways.map(({ stops }) => stops[0]) : []);
  }

  /** The way that has been entered in full, if any. It may still be possible to go on. */
  get finished() {
    return this.#open.find(({ stops }) => stops.length === this.path.length);
  }

  /** Each point where the chosen man may land next, with the ways through it. */
  get targets() {
    /** @type {Map<Point, Way[]>} */
    const targets = new Map();
    for (const way of this.held ? this.#open : []) {
      const stop = way.stops[this.path.length];
      if (stop && !targets.get(stop)?.push(way)) targets.set(stop, [way]);
    }
    return targets;
  }

  /**
   * The way by which the chosen man reaches `point`: in one leg, or by the rest of the only chain that ends there.
   * @param {Point} point
   * @returns {{ way: Way, legs: number } | null}
   */
  reach(point) {
    if (!this.held || point === this.held) return null;
    const [next] = this.targets.get(point) ?? [];
    if (next) return { way: next, legs: 1 };
    const ending = this.#open.filter(({ move }) => move.to === point);
    const isClear = new Set(ending.map(({ move }) => move)).size === 1;
    return isClear ? { way: ending[0], legs: ending[0].stops.length - this.path.length } : null;
  }

  /**
   * The next legs of `way`, as a route of their own.
   * @param {Way} way
   * @param {number} legs
   * @returns {Route}
   */
  stretch({ route }, legs) {
    return section(route, this.path.length - 1, this.path.length - 1 + legs);
  }

  /** The legs of `way` that have been entered. @param {Way} way */
  travelled({ route }) {
    return section(route, 0, this.path.length - 1);
  }

  /**
   * @param {Way} way
   * @param {number} legs
   */
  advance(way, legs) {
    this.path = way.stops.slice(0, this.path.length + legs);
  }

  /** The turn so far and a further landing on `point`, as a move is written. @param {Point} point */
  textWith(point) {
    return [this.huff ? `x${this.huff}` : "", ...this.path, point].join("");
  }

  /** The whole turn, given the rest of it or all of it as text. @param {string} text */
  completedBy(text) {
    const typed = text.toLowerCase();
    if (!this.hasBegun || typed.startsWith("x")) return text;
    const isWhole = !this.isInChain || typed.startsWith(this.path[0]);
    const jumps = isWhole ? [] : this.path.slice(0, typed.startsWith(this.held ?? "") ? -1 : undefined);
    return [this.huff ? `x${this.huff}` : "", ...jumps, text].join("");
  }

  /** Whether the turn so far can still become `move`. @param {string} move */
  allows(move) {
    return this.#open.some((way) => way.move.move === move);
  }

  /**
   * The men as they stand in the middle of this turn.
   * @param {State["men"]} men
   * @param {Route | null} travelled
   */
  menAfter(men, travelled) {
    const left = men.filter(({ point }) => point !== this.huff && !travelled?.captures.includes(point));
    return left.map((man) => (man.point === this.path[0] ? { ...man, point: this.held ?? man.point } : man));
  }

  get #open() {
    const fits = (/** @type {Way} */ { stops }) => this.path.every((point, index) => stops[index] === point);
    return this.#ways.filter((way) => way.move.huff === this.huff && fits(way));
  }
}

/**
 * The part of a route between two of its stops. A slide is all one leg.
 * @param {Route} route
 * @param {number} start
 * @param {number} end
 * @returns {Route}
 */
function section(route, start, end) {
  if (route.loops.length > 0) return route;
  return { points: route.points.slice(start, end + 1), captures: route.captures.slice(start, end), loops: [] };
}
