// Plays the first moves of a Surakarta game through node-uci, a client written for chess engines.
// Run `npm install`, then `node play.js` with qirkat on the PATH.

import { Engine } from "node-uci";

const PLIES = 10;

const engine = new Engine("qirkat");
await engine.init();
await engine.setoption("Game", "surakarta");
await engine.isready();

/** @type {string[]} */
const moves = [];
while (moves.length < PLIES) {
  await engine.position("startpos", moves);
  const { bestmove } = await engine.go({ depth: 6 });
  moves.push(bestmove);
}
await engine.quit();
console.log(moves.join(" "));
