// The board itself: its wood, lines, loops and coordinates.

import { CELL, outline } from "./geometry.js";
import { svg } from "./svg.js";

/** @import { Geometry } from "./geometry.js" */
/** @import { Position, Spot } from "./position.js" */

/**
 * @param {Position} position
 * @param {Geometry} geometry
 */
export function drawSurface({ lines, loops, circuits }, geometry) {
  const { span, margin } = geometry;
  const size = span + 2 * margin;
  /** @param {string} name @param {number} inset As a share of the whole. */
  const square = (name, inset) => {
    const [corner, width] = [size * inset - margin, size * (1 - 2 * inset)];
    return svg("rect", { class: name, x: corner, y: corner, width, height: width, rx: size * (0.02 - inset / 2) });
  };
  /** @param {Spot[]} spots @param {number} circuit */
  const stroke = (spots, circuit) =>
    svg("polyline", { class: circuit < 0 ? "line" : `line circuit-${circuit}`, points: outline(spots) });
  const straight = lines
    .map((line) => ({ line, circuit: circuits.findIndex((points) => line.every((point) => points.includes(point))) }))
    .sort((one, other) => one.circuit - other.circuit);
  return [
    square("wood", 0),
    square("inlay", 0.012),
    ...straight.map(({ line, circuit }) => stroke(geometry.track({ points: line, loops: [], captures: [] }), circuit)),
    ...loops.map((loop) => stroke(geometry.arc(loop), loop.circuit)),
    ...[...geometry.spots.values()].map(({ x, y }) => svg("circle", { class: "hollow", cx: x, cy: y, r: 7 })),
    ...coordinates(geometry),
  ];
}

/** @param {Geometry} geometry */
function coordinates({ spots, span, margin, loops }) {
  const fontSize = (span + 2 * margin) / 42;
  // Loops leave the board along the lines, and bend away from the middle. Labels lean toward it.
  const [away, aside] = loops.length > 0 ? [0.66 * CELL, 0.1 * CELL] : [0.53 * CELL, 0];
  const shifted = (/** @type {number} */ place) =>
    place % span === 0 ? place : place + aside * Math.sign(span / 2 - place);
  /** @param {string} text @param {number} x @param {number} y */
  const label = (text, x, y) => svg("text", { class: "coordinate", x, y, "font-size": fontSize }, text);
  return [...spots].flatMap(([name, { x, y }]) => [
    ...(y === span ? [label(name.slice(0, 1), shifted(x), span + away)] : []),
    ...(x === 0 ? [label(name.slice(1), -away, shifted(y))] : []),
  ]);
}
