// The JSON of the protocol's `query state`: what the board element draws, and a little more.

/** @import { Move, Position, Route } from "../dist/board/position.js" */

/** @typedef {Omit<Move, "routes"> & { routes: (Route & { move: string })[] }} MoveState */

/**
 * All that is needed to draw a game and take a move.
 * @typedef {Omit<Position, "last" | "moves"> & {
 *   version: number,
 *   marks: string[],
 *   last: MoveState | null,
 *   moves: MoveState[],
 * }} State
 */

export {};
