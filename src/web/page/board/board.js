// The picture of the board, in layers.

import { typedById, svg } from "../dom.js";
import { Geometry } from "./geometry.js";
import { listenToKeys, listenToPointer } from "./gestures.js";
import { drawArrow, drawMarks } from "./marks.js";
import { Men } from "./men.js";
import { defineShapes } from "./shapes.js";
import { drawSurface } from "./surface.js";

/** @import { InputHandler } from "./gestures.js" */
/** @import { Arrow, Marks } from "./marks.js" */

export class Board {
  element = typedById("board", SVGSVGElement);
  /** @type {InputHandler | null} */
  handler = null;
  #layers = { under: svg("g"), over: svg("g"), arrows: svg("g") };
  /** What a keyboard or a screen reader meets of each point. @type {Map<Point, SVGElement>} */
  #buttons = new Map();
  /** @type {Arrow[]} */
  #arrows = [];
  #layout = "";

  /** @param {State} state */
  constructor(state) {
    this.geometry = new Geometry(state, false);
    this.men = new Men(this.geometry);
    defineShapes();
    listenToPointer(this);
    listenToKeys(this);
  }

  /**
   * Draws an empty board, unless this one is drawn already.
   * @param {State} state
   * @param {boolean} flipped
   */
  drawBoard(state, flipped) {
    const layout = `${state.game} ${flipped}`;
    if (layout === this.#layout) return;
    this.#layout = layout;
    this.geometry = new Geometry(state, flipped);
    this.men = new Men(this.geometry);
    const { span, margin, spots } = this.geometry;
    const focused = [...this.#buttons].find(([, element]) => element === document.activeElement)?.[0];
    this.#buttons.clear();
    for (const [point, { x, y }] of spots) {
      const tabindex = x === 0 && y === span ? 0 : -1;
      const attributes = { class: "point", role: "button", tabindex, "data-point": point, cx: x, cy: y, r: 46 };
      this.#buttons.set(point, svg("circle", attributes));
    }
    const { under, over, arrows } = this.#layers;
    const surface = svg("g", {}, ...drawSurface(state, this.geometry));
    const picture = svg("g", { "aria-hidden": "true" }, surface, under, this.men.layer, arrows, over);
    this.element.setAttribute("viewBox", `${-margin} ${-margin} ${span + 2 * margin} ${span + 2 * margin}`);
    this.element.classList.toggle("looped", state.loops.length > 0);
    this.element.replaceChildren(picture, ...this.#buttons.values());
    this.#drawArrows();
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
      if ([...(marks.huffable ?? [])].includes(point)) words.push("may be huffed");
      element.setAttribute("aria-label", words.filter(Boolean).join(", "));
      element.setAttribute("aria-pressed", String(point === marks.held));
    }
  }

  /** Draws an arrow for each move, the first one boldest. @param {(Move | undefined)[]} moves */
  suggest(moves) {
    this.#arrows = moves.flatMap((move, rank) => (move ? [{ route: move.routes[0], huff: move.huff, rank }] : []));
    this.#drawArrows();
  }

  /** @param {Point} point */
  focus(point) {
    const wanted = this.#buttons.get(point);
    if (!wanted) return;
    for (const element of this.#buttons.values()) element.tabIndex = element === wanted ? 0 : -1;
    wanted.focus({ preventScroll: true });
  }

  #drawArrows() {
    const drawn = this.#arrows.map((arrow) => drawArrow(arrow, this.geometry));
    this.#layers.arrows.replaceChildren(...drawn.reverse());
  }
}
