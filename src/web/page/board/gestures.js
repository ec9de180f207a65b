// Turns a pointer or the keyboard into taps and drags on points.

import { CELL, distance } from "./geometry.js";

/** @import { Board } from "./board.js" */

/**
 * Whoever acts on the board: the player making a move, or the position editor.
 * @typedef {object} InputHandler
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

/** @param {Board} board */
export function listenToPointer(board) {
  const { element } = board;
  /** @type {{ point: Point, start: Spot, isLifted: boolean } | null} */
  let drag = null;
  const placeOf = (/** @type {PointerEvent} */ { clientX, clientY }) =>
    new DOMPoint(clientX, clientY).matrixTransform(element.getScreenCTM()?.inverse());
  const letGo = () => {
    const was = drag;
    drag = null;
    if (was) board.men.carry(was.point, null);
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
    const point = board.geometry.pointNear(placeOf(event));
    if (!point || event.button !== 0 || !event.isPrimary) return;
    if (!board.handler?.canLift(point)) return board.handler?.tap(point);
    drag = { point, start: placeOf(event), isLifted: false };
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    const place = placeOf(event);
    const under = board.geometry.pointNear(place);
    element.classList.toggle("can-lift", under !== null && Boolean(board.handler?.canLift(under)));
    if (!drag || (!drag.isLifted && distance(drag.start, place) < DRAG_THRESHOLD)) return;
    if (!drag.isLifted) board.handler?.lift(drag.point);
    drag.isLifted = true;
    board.men.carry(drag.point, place);
  });
  element.addEventListener("pointerup", (event) => {
    const was = event.isPrimary && letGo();
    if (!was) return;
    if (was.isLifted) board.handler?.drop(was.point, board.geometry.pointNear(placeOf(event)));
    else board.handler?.tap(was.point);
  });
  element.addEventListener("pointercancel", letGo);
}

/** @param {Board} board */
export function listenToKeys(board) {
  board.element.addEventListener("keydown", (event) => {
    const point = event.target instanceof SVGElement && event.target.dataset.point;
    const direction = DIRECTIONS.get(event.key);
    if (!point || event.altKey || event.ctrlKey || event.metaKey) return;
    if (direction) {
      const { x, y } = board.geometry.spot(point);
      board.focus(board.geometry.pointNear({ x: x + CELL * direction.x, y: y + CELL * direction.y }) ?? point);
    } else if (event.key === "Enter" || event.key === " ") {
      board.handler?.tap(point);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  });
}
