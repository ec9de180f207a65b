// The JSON of the protocol's `query state`. A point is its name, such as `c3`.

/**
 * @typedef {object} Route One way of playing a move.
 * @property {string} move
 * @property {string[]} points
 * @property {string[]} captures
 * @property {number[]} loops Places in the state's `loops`.
 */

/**
 * @typedef {object} MoveState
 * @property {string} move
 * @property {string | null} from
 * @property {string | null} to
 * @property {string | null} huff
 * @property {string[]} captures
 * @property {Route[]} routes
 */

/**
 * @typedef {object} State All that is needed to draw a game and take a move.
 * @property {number} version
 * @property {string} game
 * @property {Record<string, string | number | boolean>} rules
 * @property {string} fen
 * @property {"white" | "black"} turn
 * @property {"none" | "draw" | "p1win" | "p2win"} result
 * @property {string} reason
 * @property {{ name: string, x: number, y: number }[]} points
 * @property {string[][]} lines
 * @property {{ from: string, to: string, centre: string, radius: number, circuit: number }[]} loops
 * @property {string[][]} circuits
 * @property {{ point: string, side: "white" | "black" }[]} men
 * @property {string[]} marks
 * @property {MoveState | null} last
 * @property {MoveState[]} moves
 */

export {};
