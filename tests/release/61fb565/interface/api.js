// Uses every name that the manual of commit 61fb565 gives for the npm package. It runs in a project that has the package.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { Board, Engine } from "qirkat";

const CHAIN = "5/3b1/5/1b3/w4 w";

// A board answers at once, with nothing awaited before it.
const board = new Board({ game: "alquerque", rules: { QuietLimit: 20, Huffing: false }, fen: CHAIN, moves: [] });
assert.deepEqual([board.game, board.rules.QuietLimit, board.startFen], ["alquerque", 20, `${CHAIN} 0 1`]);
assert.deepEqual([board.legalMoves, board.turn, board.fen()], [["a1c3e5"], "white", board.startFen]);
assert.deepEqual([board.isOver(), board.outcome()], [false, null]);
assert.deepEqual(board.state().moves[0].captures, ["b2", "d4"]);
assert.deepEqual(board.state().moves[0].routes[0].points, ["a1", "c3", "e5"]);
assert.equal(board.state().points.length, 25);
assert.throws(() => board.push("a1a5"), Error);

const won = board.copy();
won.push("A1xE5");
assert.deepEqual([won.moves, board.moves], [["a1c3e5"], []]);
assert.deepEqual([won.isOver(), won.outcome().winner, won.outcome().reason], [true, "white", "captured"]);
assert.equal(new Board(won.toJSON()).fen(), won.fen());
assert.equal(won.copy().pop(), "a1c3e5");
assert.match(won.toString(), /\n/);
for (const game of ["alquerque", "alquerque-alfonso", "alquerque-bell", "surakarta"]) {
  assert.equal(new Board({ game }).game, game);
}

const engine = await Engine.open({ Hash: 8 });
const everyLimit = { depth: 3, nodes: 9000, movetime: 9000, wtime: 9e5, btime: 9e5, winc: 9, binc: 9, movestogo: 9 };
const { move, lines } = await engine.search(board, everyLimit);
assert.deepEqual([move, lines[0].score, lines[0].pv, lines[0].multipv], ["a1c3e5", { mate: 1 }, ["a1c3e5"], 1]);
for (const figure of ["depth", "nodes", "nps", "time"]) assert.equal(typeof lines[0][figure], "number");
assert.equal((await engine.search(won, { depth: 1 })).move, null);
await assert.rejects(engine.configure({ Colour: "red" }), /Colour/);

await engine.configure({ MultiPV: 2 });
await engine.newGame();
const stopped = await engine.search(new Board(), { onInfo: (info) => info.depth >= 6 && engine.stop() });
assert.deepEqual(
  stopped.lines.map((line) => [line.multipv, typeof line.score.cp]),
  [
    [1, "number"],
    [2, "number"],
  ],
);

const surakarta = new Board({ game: "surakarta" });
const [endless] = await Promise.all([engine.search(surakarta), engine.newGame()]);
assert.ok(surakarta.legalMoves.includes(endless.move));

/** Sends lines, and gives the first reply that begins so. */
function reply(commands, start) {
  return new Promise((resolve) => {
    const endListening = engine.onLine((line) => {
      if (!line.startsWith(start)) return;
      endListening();
      resolve(line);
    });
    commands.forEach((command) => engine.send(command));
  });
}
await reply(["uci"], "uciok");
await reply(["setoption name Game value alquerque", "position startpos", "go ponder movetime 10"], "info depth 4");
await reply(["isready"], "readyok");
await reply(["ponderhit"], "bestmove");
assert.equal(await reply(["position startpos moves c2c3", "go depth 5"], "bestmove"), "bestmove c4c2");
await reply(["ugi"], "ugiok");

const awaited = engine.search(surakarta);
engine.close();
await assert.rejects(awaited, Error);

execFileSync("node_modules/.bin/qirkat-site", ["released-site"]);
assert.ok(existsSync("released-site/index.html") && existsSync("node_modules/qirkat/lib/index.js"));
