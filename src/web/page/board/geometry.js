// Where the points, loops and routes of a position lie in the picture.

/** @import { Loop, Point, Position, Route, Spot } from "./position.js" */

/** The distance between neighbouring points. */
export const CELL = 100;
const ARC_PIECES = 54;

/** @param {Spot} from @param {Spot} to */
export const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

/** @param {Spot} from @param {Spot} to @param {number} share @returns {Spot} */
export const between = (from, to, share) => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

/** As the `points` of a polyline. @param {Spot[]} spots */
export const outline = (spots) => spots.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");

export class Geometry {
  /** @type {Map<Point, Spot>} */
  spots = new Map();

  /**
   * @param {Position} position
   * @param {boolean} flipped
   */
  constructor({ points, loops }, flipped) {
    const last = Math.max(...points.map(({ x }) => x));
    for (const { name, x, y } of points) {
      this.spots.set(name, { x: CELL * (flipped ? last - x : x), y: CELL * (flipped ? y : last - y) });
    }
    this.loops = loops;
    /** From the first line to the last. */
    this.span = last * CELL;
    /** From the outer lines to the board's edge. */
    this.margin = CELL * Math.max(0.72, ...loops.map(({ radius }) => radius + 0.3));
  }

  /** @param {Point} point */
  spot(point) {
    const spot = this.spots.get(point);
    if (!spot) throw new RangeError(`${point} is not on the board`);
    return spot;
  }

  /** The point that a pointer at `place` means, if any. @param {Spot} place */
  pointNear(place) {
    const isNear = (/** @type {Spot} */ { x, y }) => Math.max(Math.abs(x - place.x), Math.abs(y - place.y)) <= CELL / 2;
    return [...this.spots].find(([, spot]) => isNear(spot))?.[0] ?? null;
  }

  /**
   * The long way round a loop, from one of its ends to the other.
   * @param {Loop} loop
   * @param {Point} start
   * @returns {Spot[]}
   */
  arc({ from, to, centre, radius }, start = from) {
    const hub = this.spot(centre);
    const angleOf = (/** @type {Point} */ end) => Math.atan2(this.spot(end).y - hub.y, this.spot(end).x - hub.x);
    const first = angleOf(start);
    const shortWay = Math.sign(Math.sin(angleOf(start === from ? to : from) - first));
    return Array.from({ length: ARC_PIECES + 1 }, (_, piece) => {
      const angle = first - (shortWay * 1.5 * Math.PI * piece) / ARC_PIECES;
      return { x: hub.x + CELL * radius * Math.cos(angle), y: hub.y + CELL * radius * Math.sin(angle) };
    });
  }

  /** The true path of a route. @param {Route} route */
  track({ points, loops }) {
    const ahead = loops.map((index) => this.loops[index]);
    return points.flatMap((point, index) => {
      const [loop, previous] = [ahead[0], points[index - 1]];
      if (!loop || ![loop.from, loop.to].every((end) => end === point || end === previous)) return [this.spot(point)];
      ahead.shift();
      return this.arc(loop, previous).slice(1);
    });
  }
}
