// The wood and the men, which the page's pictures name by their ids.

import { svg } from "../dom.js";

const STAR = "M0-21 6.2-14.8h8.6v8.6L21 0l-6.2 6.2v8.6H6.2L0 21l-6.2-6.2h-8.6V6.2L-21 0l6.2-6.2v-8.6h8.6z";

export function defineShapes() {
  const stops = (/** @type {string[]} */ ...colours) =>
    colours.map((colour, offset) => svg("stop", { offset, "stop-color": colour }));
  const lit = { cx: 0.38, cy: 0.3, r: 0.8 };
  /** @param {string} material @param {string} stroke */
  const body = (material, stroke) => [
    svg("circle", { cx: 1, cy: 4, r: 38, fill: "url(#shade)" }),
    svg("circle", { r: 33, fill: `url(#${material})`, stroke, "stroke-width": 1.5 }),
  ];
  const carved = { fill: "none", "stroke-width": 2, "stroke-linejoin": "round" };
  const rings = [22, 11].map((r) => svg("circle", { ...carved, r, stroke: "#b3a07c" }));
  const fading = [svg("stop", { offset: 0.75, "stop-opacity": 0.4 }), svg("stop", { offset: 1, "stop-opacity": 0 })];
  const shapes = [
    svg("linearGradient", { id: "wood", x2: 1, y2: 1 }, svg("stop"), svg("stop", { offset: 1 })),
    svg("radialGradient", { id: "ivory", ...lit }, ...stops("#fffefa", "#e4dac4")),
    svg("radialGradient", { id: "ebony", ...lit }, ...stops("#57504a", "#161311")),
    svg("radialGradient", { id: "shade" }, ...fading),
    svg("g", { id: "white-man" }, ...body("ivory", "#6b583c"), ...rings),
    svg("g", { id: "black-man" }, ...body("ebony", "#0b0908"), svg("path", { ...carved, d: STAR, stroke: "#c5a468" })),
  ];
  document.body.prepend(svg("svg", { class: "shapes", "aria-hidden": "true" }, svg("defs", {}, ...shapes)));
}
