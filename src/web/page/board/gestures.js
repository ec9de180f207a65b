// Turns a pointer or the keyboard into taps and drags on points.

import { CELL, distance } from "./geometry.js";

/** @import { Picture } from "./picture.js" */
/** @import { Point, Spot } from "./position.js" */

/**
 * @typedef {object} InputHandler
 * @property {() => Picture | undefined} picture
 * @property {(point: Point) => boolean} canLift
 * @property {(point: Point) => void} lift
 * @property {(from: Point, to: Point | null) => void} drop
 * @property {(point: Point) => void} tap
 */

/** A pointer that moves less than this has tapped. */
const DRAG_THRESHOLD = CELL / 8;
const DIRECTIONS = new Map([
  ["ArrowLeft", { x: -1, y: 0 }],
  ["ArrowRight", { x: 1, y: 0 }],
  ["ArrowUp", { x: 0, y: -1 }],
  ["ArrowDown", { x: 0, y: 1 }],
]);

/** @param {SVGSVGElement} element @param {InputHandler} handler */
export function listenToPointer(element, handler) {
  /** @type {{ point: Point, start: Spot, isLifted: boolean } | null} */
  let drag = null;
  const placeOf = (/** @type {PointerEvent} */ { clientX, clientY }) =>
    new DOMPoint(clientX, clientY).matrixTransform(element.getScreenCTM()?.inverse());
  const pointUnder = (/** @type {PointerEvent} */ event) =>
    handler.picture()?.geometry.pointNear(placeOf(event)) ?? null;
  const letGo = () => {
    const was = drag;
    drag = null;
    if (was) handler.picture()?.men.carry(was.point, null);
    return was;
  };

  element.addEventListener("mousedown", (event) => {
    // With the focus on no control, the arrow keys go through the moves.
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement || document.activeElement instanceof SVGElement) {
      document.activeElement.blur();
    }
  });
  element.addEventListener("pointerdown", (event) => {
    const point = pointUnder(event);
    if (!point || event.button !== 0 || !event.isPrimary) return;
    if (!handler.canLift(point)) return handler.tap(point);
    drag = { point, start: placeOf(event), isLifted: false };
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    const place = placeOf(event);
    const under = pointUnder(event);
    element.classList.toggle("can-lift", under !== null && handler.canLift(under));
    if (!drag || (!drag.isLifted && distance(drag.start, place) < DRAG_THRESHOLD)) return;
    if (!drag.isLifted) handler.lift(drag.point);
    drag.isLifted = true;
    handler.picture()?.men.carry(drag.point, place);
  });
  element.addEventListener("pointerup", (event) => {
    const was = event.isPrimary && letGo();
    if (!was) return;
    if (was.isLifted) handler.drop(was.point, pointUnder(event));
    else handler.tap(was.point);
  });
  element.addEventListener("pointercancel", letGo);
}

/** @param {SVGSVGElement} element @param {InputHandler} handler */
export function listenToKeys(element, handler) {
  element.addEventListener("keydown", (event) => {
    const point = event.target instanceof SVGElement && event.target.dataset.point;
    const direction = DIRECTIONS.get(event.key);
    const picture = handler.picture();
    if (!point || !picture || event.altKey || event.ctrlKey || event.metaKey) return;
    if (direction) {
      const { x, y } = picture.geometry.spot(point);
      picture.focus(picture.geometry.pointNear({ x: x + CELL * direction.x, y: y + CELL * direction.y }) ?? point);
    } else if (event.key === "Enter" || event.key === " ") {
      handler.tap(point);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  });
}
