// What the player has picked so far among a position's legs.

/** @import { Leg, Point, Position, Route } from "./position.js" */

/** The ways from these legs to the end of a move. @param {Leg[]} legs @returns {Leg[][]} */
const waysThrough = (legs) =>
  legs.flatMap((leg) => [...(leg.move ? [[leg]] : []), ...waysThrough(leg.next).map((rest) => [leg, ...rest])]);

export class Selection {
  /** @type {Leg[]} */
  legs = [];
  /** Where the chosen man stands now. @type {Point | null} */
  held = null;
  #position;

  /** @param {Position} position */
  constructor(position) {
    this.#position = position;
  }

  /** The legs that may come next, of any man. */
  get open() {
    return this.legs.at(-1)?.next ?? this.#position.entry ?? [];
  }

  /** Those of the chosen man. */
  get offered() {
    return this.open.filter(({ from }) => from !== null && from === this.held);
  }

  /** The move that has been entered, if the turn may end here. */
  get move() {
    return this.legs.at(-1)?.move ?? null;
  }

  get huff() {
    return this.legs.find(({ from }) => !from)?.taken ?? null;
  }

  /** How the chosen man has travelled, if it has. */
  get route() {
    return this.routeOf(this.legs.filter(({ from }) => from));
  }

  /** The turn so far, as a move is written, with the chosen man's point last. */
  get text() {
    const starts = this.legs.map(({ from, taken }) => from ?? `x${taken}`);
    return [...starts, this.held ?? ""].join("");
  }

  get huffable() {
    return this.open.flatMap(({ from, taken }) => (from ? [] : (taken ?? [])));
  }

  /** The men that can start the move, if every way to start it captures. */
  get obliged() {
    const starts = this.route ? [] : this.open.filter(({ from }) => from);
    return starts.every(({ taken }) => taken) ? [...new Set(starts.flatMap(({ from }) => from ?? []))] : [];
  }

  /** The legs that bring the chosen man to `point`: one, or the rest of the only chain that ends there. @param {Point} point */
  reach(point) {
    const next = this.offered.find(({ to }) => to === point);
    if (next) return [next];
    const ending = waysThrough(this.offered).filter((way) => way.at(-1)?.to === point);
    return new Set(ending.map((way) => way.at(-1)?.move)).size === 1 ? ending[0] : null;
  }

  /** @param {Leg[]} legs */
  advance(legs) {
    this.legs.push(...legs);
    this.held = legs.at(-1)?.to ?? null;
  }

  /** The moves that go by `leg`, or by default those that the turn so far can still become. @param {Leg} [leg] */
  movesThrough(leg = this.legs.at(-1)) {
    return waysThrough(leg ? [leg] : this.open).flatMap((way) => way.at(-1)?.move ?? []);
  }

  /** @param {Leg[]} legs Of one man. @returns {Route | null} */
  routeOf(legs) {
    if (!legs[0]?.from) return null;
    const slide = this.#position.moves.find(({ move }) => move === legs[0].move)?.routes[0];
    if (slide?.loops.length) return slide;
    const points = [legs[0].from, ...legs.flatMap(({ to }) => to ?? [])];
    return { points, captures: legs.flatMap(({ taken }) => taken ?? []), loops: [] };
  }
}
