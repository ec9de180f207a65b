// The picture of the board, in layers.

import { Geometry } from "./geometry.js";
import { drawArrow, drawMarks } from "./marks.js";
import { Men } from "./men.js";
import { defineGradients } from "./shapes.js";
import { drawSurface } from "./surface.js";
import { svg } from "./svg.js";

/** @import { Arrow, Marks } from "./marks.js" */
/** @import { Point, Position } from "./position.js" */

export class Picture {
  #layers = { under: svg("g"), over: svg("g"), arrows: svg("g") };
  /** What a keyboard or a screen reader meets of each point. @type {Map<Point, SVGElement>} */
  #buttons = new Map();

  /**
   * Draws an empty board.
   * @param {SVGSVGElement} element
   * @param {Position} position
   * @param {boolean} flipped
   */
  constructor(element, position, flipped) {
    this.geometry = new Geometry(position, flipped);
    this.men = new Men(this.geometry);
    const { span, margin, spots } = this.geometry;
    for (const [point, { x, y }] of spots) {
      const tabindex = x === 0 && y === span ? 0 : -1;
      const attributes = { class: "point", role: "button", tabindex, "data-point": point, cx: x, cy: y, r: 46 };
      this.#buttons.set(point, svg("circle", attributes));
    }
    const focused = element.querySelector(":focus")?.getAttribute("data-point");
    const { under, over, arrows } = this.#layers;
    const surface = svg("g", {}, ...drawSurface(position, this.geometry));
    const layers = svg("g", { "aria-hidden": "true" }, defineGradients(), surface, under, this.men.layer, arrows, over);
    element.setAttribute("viewBox", `${-margin} ${-margin} ${span + 2 * margin} ${span + 2 * margin}`);
    element.classList.toggle("looped", position.loops.length > 0);
    element.replaceChildren(layers, ...this.#buttons.values());
    if (focused) this.focus(focused);
  }

  /** Call it after the men have moved, since it also describes the points. @param {Marks} marks */
  mark(marks) {
    const { under, over } = drawMarks(marks, this.geometry);
    this.#layers.under.replaceChildren(...under);
    this.#layers.over.replaceChildren(...over);
    for (const [point, element] of this.#buttons) {
      const side = this.men.sideOn(point);
      const target = marks.targets?.find((candidate) => candidate.point === point);
      const words = [point, side ? `${side} man` : "empty", target && "legal move", target?.value];
      if (marks.huffable?.includes(point)) words.push("may be huffed");
      element.setAttribute("aria-label", words.filter(Boolean).join(", "));
      element.setAttribute("aria-pressed", String(point === marks.held));
    }
  }

  /** The first lies on top. @param {Arrow[]} arrows */
  point(arrows) {
    this.#layers.arrows.replaceChildren(...arrows.map((arrow) => drawArrow(arrow, this.geometry)).reverse());
  }

  /** @param {Point} point */
  focus(point) {
    const wanted = this.#buttons.get(point);
    if (!wanted) return;
    for (const element of this.#buttons.values()) element.tabIndex = element === wanted ? 0 : -1;
    wanted.focus({ preventScroll: true });
  }
}
