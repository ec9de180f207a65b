// The men and their travels. A man belongs to its new point at once; the animation only catches up.

import { CELL, between, distance } from "./geometry.js";
import { drawMan } from "./shapes.js";
import { svg } from "./svg.js";

/** @import { Geometry } from "./geometry.js" */
/** @import { Man, Point, Route, Side, Spot } from "./position.js" */

const MILLISECONDS = { step: 170, jump: 280, slideEachCell: 55, slideAtLeast: 350, fade: 180 };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Spot} spot */
const placed = ({ x, y }, scale = 1) => `translate(${x}px, ${y}px) scale(${scale})`;

export class Men {
  layer = svg("g");
  /** @type {Map<Point, SVGElement>} */
  #standing = new Map();
  #movingUntil = 0;

  /** @param {Geometry} geometry */
  constructor(geometry) {
    this.geometry = geometry;
  }

  /** @param {Point} point */
  sideOn(point) {
    return /** @type {Side | undefined} */ (this.#standing.get(point)?.dataset.side);
  }

  /** Changes only what differs, so that a travel under way goes on. @param {Man[]} men */
  arrange(men) {
    const wanted = new Map(men.map(({ point, side }) => [point, side]));
    for (const [point, man] of this.#standing) {
      if (wanted.get(point) === this.sideOn(point)) continue;
      man.remove();
      this.#standing.delete(point);
    }
    for (const [point, side] of wanted) {
      if (this.#standing.has(point)) continue;
      const man = drawMan(side);
      this.layer.prepend(man);
      this.#stand(man, point);
    }
  }

  /** Ends every animation. */
  settle() {
    for (const animation of this.layer.getAnimations({ subtree: true })) animation.finish();
    this.#movingUntil = 0;
  }

  /** Milliseconds until all is still. */
  get timeToSettle() {
    return Math.max(0, this.#movingUntil - performance.now());
  }

  /**
   * @param {Route} route
   * @param {boolean} isCarried Whether the player has already brought the man to the end.
   */
  travel(route, isCarried = false) {
    const man = this.#standing.get(route.points[0]);
    if (!man) return;
    this.#standing.delete(route.points[0]);
    const { frames, duration, easing } = animationOf(route, this.geometry.track(route));
    const time = isCarried || reducedMotion.matches ? 0 : duration;
    route.captures.forEach((victim, index) => {
      this.take(victim, time * (route.loops.length > 0 ? 0.85 : (index + 0.55) / route.captures.length));
    });
    this.#raise(man);
    this.#stand(man, route.points[route.points.length - 1]);
    if (time > 0) man.animate(frames, { duration, easing });
    this.#movingUntil = performance.now() + time;
  }

  /**
   * @param {Point} point
   * @param {number} delay
   */
  take(point, delay = 0) {
    const man = this.#standing.get(point);
    if (!man) return;
    this.#standing.delete(point);
    delete man.dataset.point;
    if (reducedMotion.matches) return man.remove();
    const gone = { opacity: 0, transform: placed(this.geometry.spot(point), 0.5) };
    man.animate([{}, gone], { delay, duration: MILLISECONDS.fade, fill: "forwards" }).onfinish = () => man.remove();
  }

  /**
   * Shows the man of `point` under the pointer, or with `null` back in its place.
   * @param {Point} point
   * @param {Spot | null} spot
   */
  carry(point, spot) {
    const man = this.#standing.get(point);
    if (!man) return;
    if (spot) this.#raise(man);
    man.style.transform = spot ? placed(spot, 1.12) : placed(this.geometry.spot(point));
  }

  /** @param {SVGElement} man */
  #raise(man) {
    for (const animation of man.getAnimations()) animation.cancel();
    if (man.nextSibling) this.layer.append(man);
  }

  /**
   * @param {SVGElement} man
   * @param {Point} point
   */
  #stand(man, point) {
    this.#standing.set(point, man);
    man.dataset.point = point;
    man.style.transform = placed(this.geometry.spot(point));
  }
}

/**
 * @param {Route} route
 * @param {Spot[]} track
 * @returns {{ frames: Keyframe[], duration: number, easing: string }}
 */
function animationOf({ captures, loops }, track) {
  if (loops.length === 0 && captures.length > 0) {
    const frames = track.flatMap((spot, index) => [
      ...(index > 0 ? [{ transform: placed(between(track[index - 1], spot, 0.5), 1.25), easing: "ease-out" }] : []),
      { transform: placed(spot), easing: "linear" },
    ]);
    return { frames, duration: MILLISECONDS.jump * captures.length, easing: "linear" };
  }
  let length = 0;
  const reached = track.map((spot, index) => (length += distance(track[index - 1] ?? spot, spot)));
  const frames = track.map((spot, index) => ({ transform: placed(spot), offset: reached[index] / length }));
  const slide = MILLISECONDS.slideAtLeast + (MILLISECONDS.slideEachCell * length) / CELL;
  return { frames, duration: loops.length > 0 ? slide : MILLISECONDS.step * (track.length - 1), easing: "ease-out" };
}
