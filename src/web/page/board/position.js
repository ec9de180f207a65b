// What the board is given: the JSON of `query state`, and the ways to enter the turn. The board knows no other rules.

/** @typedef {"white" | "black"} Side */
/** @typedef {string} Point Its name, such as `c3`. */
/** @typedef {{ x: number, y: number }} Spot */
/** @typedef {{ point: Point, side: Side }} Man */
/** @typedef {"win" | "draw" | "loss"} Value What a move is worth to its mover. */
/** @typedef {{ from: Point, to: Point, centre: Point, radius: number, circuit: number }} Loop */

/**
 * @typedef {object} Route One way of playing a move.
 * @property {Point[]} points
 * @property {Point[]} captures
 * @property {number[]} loops Places in the position's `loops`.
 */

/**
 * @typedef {object} Move
 * @property {string} move
 * @property {Point | null} from
 * @property {Point | null} to
 * @property {Point | null} huff
 * @property {Point[]} captures
 * @property {Route[]} routes
 */

/**
 * @typedef {object} Leg One act of a turn: a step, a jump or a slide, or else a huff, which has no `from` or `to`.
 * @property {Point | null} from
 * @property {Point | null} to
 * @property {Point | null} taken
 * @property {string | null} move The whole move, if the turn may end here.
 * @property {Leg[]} next
 */

/**
 * @typedef {object} Position
 * @property {string} game
 * @property {Record<string, string | number | boolean>} rules
 * @property {string} fen
 * @property {Side} turn
 * @property {"none" | "draw" | "p1win" | "p2win"} result
 * @property {string} reason
 * @property {({ name: Point } & Spot)[]} points
 * @property {Point[][]} lines
 * @property {Loop[]} loops
 * @property {Point[][]} circuits
 * @property {Man[]} men
 * @property {Move | null} last
 * @property {Move[]} moves
 * @property {Leg[]} [entry] The first legs of the turn. Without them the position is only shown.
 */

/**
 * @param {Man[]} men
 * @param {Pick<Move, "from" | "to" | "huff" | "captures">} move
 * @returns {Man[]}
 */
export function menAfter(men, { from, to, huff, captures }) {
  const left = men.filter(({ point }) => point !== huff && !captures.includes(point));
  return left.map((man) => (to && man.point === from ? { ...man, point: to } : man));
}

/** Whether the last move of `after` was played from `before`. @param {Position} before @param {Position} after */
export function leadsTo(before, after) {
  const written = (/** @type {Man[]} */ men) => String(men.map(({ point, side }) => point + side).sort());
  if (!after.last || before.game !== after.game || before.turn === after.turn) return false;
  return written(menAfter(before.men, after.last)) === written(after.men);
}
