// What is drawn over and under the men: the last move, the legal moves and arrows.

import { CELL, between, distance, outline } from "./geometry.js";
import { svg } from "./svg.js";

/** @import { Geometry } from "./geometry.js" */
/** @import { Point, Route, Spot, Value } from "./position.js" */

/**
 * @typedef {object} Target
 * @property {Point} point
 * @property {Route} leg How the man gets there.
 * @property {Value} [value]
 */

/**
 * @typedef {object} Marks
 * @property {Route | null} [trail] The last move, or the chain so far.
 * @property {Point | null} [huffed]
 * @property {Point | null} [held]
 * @property {Point[]} [obliged]
 * @property {Point[]} [huffable]
 * @property {Target[]} [targets]
 */

/** @typedef {{ route: Route, huff: Point | null, rank: number, kind: "advice" | "threat" }} Arrow */

const ARROW = { tailGap: 24, tipGap: 8, gapAtVictim: 24, head: 32 };

/**
 * @param {Marks} marks
 * @param {Geometry} geometry
 */
export function drawMarks({ trail, huffed, held, obliged = [], huffable = [], targets = [] }, geometry) {
  /** @param {string} name @param {Point} point @param {number} r */
  const disc = (name, point, r) =>
    svg("circle", { class: name, "data-point": point, cx: geometry.spot(point).x, cy: geometry.spot(point).y, r });
  /** @param {string} name @param {Route} route */
  const path = (name, route) => svg("polyline", { class: name, points: outline(geometry.track(route)) });

  const under = [];
  if (trail?.points.length) {
    const [start, end] = [trail.points[0], trail.points[trail.points.length - 1]];
    under.push(svg("g", { class: "trail" }, path("", trail), disc("", start, 17), disc("", end, 43)));
    if (trail.loops.length > 0) under.push(...chevronsAlong(geometry.track(trail)));
  }
  under.push(...[...(trail?.captures ?? []), ...(huffed ? [huffed] : [])].map((point) => disc("taken", point, 24)));
  under.push(...targets.filter(({ leg }) => leg.loops.length > 0).map(({ leg }) => path("slide", leg)));
  under.push(...obliged.map((point) => disc("obliged", point, 41)));
  if (held) under.push(disc("held", held, 47));

  const over = huffable.map((point) => cross("huffable", point, geometry));
  for (const { point, leg, value } of targets) {
    over.push(leg.captures.includes(point) ? disc("target victim", point, 41) : disc("target", point, 15));
    if (!value) continue;
    const { x, y } = geometry.spot(point);
    const letter = svg("text", { x, y }, value.charAt(0).toUpperCase());
    over.push(svg("g", { class: `value ${value}`, "data-point": point }, disc("", point, 19), letter));
  }
  return { under, over };
}

/** They show which way a slide went: one between each two points, and a few on each loop. @param {Spot[]} track */
function chevronsAlong(track) {
  let sinceLast = CELL / 2;
  return track.slice(1).flatMap((to, index) => {
    const from = track[index];
    sinceLast += distance(from, to);
    if (sinceLast < CELL) return [];
    sinceLast = 0;
    const { x, y } = between(from, to, 0.5);
    const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    return svg("path", {
      class: "chevron",
      d: "M-10-13 12 0-10 13-4 0z",
      transform: `translate(${x} ${y}) rotate(${degrees})`,
    });
  });
}

/**
 * @param {string} name
 * @param {Point} point
 * @param {Geometry} geometry
 */
function cross(name, point, geometry) {
  const { x, y } = geometry.spot(point);
  const attributes = { class: `cross ${name}`, "data-point": point, transform: `translate(${x + 25} ${y - 25})` };
  return svg("g", attributes, svg("circle", { r: 14 }), svg("path", { d: "M-5-5 5 5M5-5-5 5" }));
}

/**
 * @param {Arrow} arrow
 * @param {Geometry} geometry
 */
export function drawArrow({ route, huff, rank, kind }, geometry) {
  const group = svg("g", { class: `arrow ${kind}${rank === 0 ? " best" : ""}` });
  if (huff) group.append(cross("", huff, geometry));
  if (route.points.length === 0) return group;
  const tipGap = route.loops.length > 0 ? ARROW.gapAtVictim : ARROW.tipGap;
  const whole = shorten(shorten(geometry.track(route).reverse(), ARROW.tailGap).reverse(), tipGap);
  const shaft = shorten(whole, ARROW.head);
  const [base, tip] = [shaft[shaft.length - 1], whole[whole.length - 1]];
  const spread = rank === 0 ? 0.62 : 0.46;
  const barb = (/** @type {number} */ side) => ({
    x: base.x + side * spread * (tip.y - base.y),
    y: base.y - side * spread * (tip.x - base.x),
  });
  group.append(
    svg("polyline", { points: outline(shaft) }),
    svg("polygon", { points: outline([barb(1), tip, barb(-1)]) }),
  );
  return group;
}

/**
 * @param {Spot[]} track
 * @param {number} length How much to take off its end.
 */
function shorten(track, length) {
  const kept = [...track];
  for (let left = length; left > 0 && kept.length > 1;) {
    const [before, last] = kept.slice(-2);
    const piece = distance(before, last);
    kept.pop();
    if (piece > left) kept.push(between(last, before, left / piece));
    left -= piece;
  }
  return kept;
}
