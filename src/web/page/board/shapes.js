// The wood and the men. The style gives them their colours.

import { svg } from "./svg.js";

/** @import { Side } from "./position.js" */

const STAR = "M0-21 6.2-14.8h8.6v8.6L21 0l-6.2 6.2v8.6H6.2L0 21l-6.2-6.2h-8.6V6.2L-21 0l6.2-6.2v-8.6h8.6z";

export function defineGradients() {
  const stops = (first = 0) => [svg("stop", { offset: first }), svg("stop", { offset: 1 })];
  const lit = { cx: 0.38, cy: 0.3, r: 0.8 };
  return svg(
    "defs",
    {},
    svg("linearGradient", { id: "wood", x2: 1, y2: 1 }, ...stops()),
    svg("radialGradient", { id: "white", ...lit }, ...stops()),
    svg("radialGradient", { id: "black", ...lit }, ...stops()),
    svg("radialGradient", { id: "shade" }, ...stops(0.75)),
  );
}

/** @param {Side} side */
export function drawMan(side) {
  const carved = { class: `carving ${side}` };
  const carving =
    side === "white" ? [22, 11].map((r) => svg("circle", { ...carved, r })) : [svg("path", { ...carved, d: STAR })];
  const shade = svg("circle", { class: "shade", cx: 1, cy: 4, r: 38 });
  const body = svg("circle", { class: `body ${side}`, r: 33 });
  return svg("g", { class: "man", "data-side": side }, svg("g", {}, shade, body, ...carving));
}
