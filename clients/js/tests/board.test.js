import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Board } from "qirkat";

const CHAIN = "5/3b1/5/1b3/w4 w";

test("the legal moves match the reference", () => {
  const [header, ...lines] = readFileSync(new URL("../../../tests/data/moves.tsv", import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split("\t"));
  assert.ok(lines.length > 300);
  for (const line of lines) {
    const { game, options, fen, moves } = Object.fromEntries(header.map((key, at) => [key, line[at]]));
    const rules = Object.fromEntries(options === "-" ? [] : options.split(",").map((rule) => rule.split("=")));
    const listed = moves === "-" ? [] : moves.split(" ").map((routes) => routes.split("=")[0]);
    assert.deepEqual(new Board({ game, rules, fen }).legalMoves, listed.sort());
  }
});

test("a move is kept under its own name, and can be taken back", () => {
  const board = new Board({ fen: `\ufeff${CHAIN}\r\n` });
  board.push("A1xE5");
  assert.deepEqual([board.moves, board.turn, board.isOver()], [["a1c3e5"], "black", true]);
  assert.deepEqual(board.outcome(), { winner: "white", reason: "captured" });
  assert.deepEqual(board.state().last.captures, ["b2", "d4"]);
  assert.deepEqual([board.pop(), board.pop(), board.fen()], ["a1c3e5", undefined, `${CHAIN} 0 1`]);
  assert.equal(board.state().entry[0].next[0].move, "a1c3e5");
  assert.match(`${board}`, /^1 {2}W---\./m);
});

test("boards keep their own rules and history while they take turns", () => {
  const shuffling = new Board({ fen: "4b/5/5/5/w4 w" });
  const other = new Board({ game: "Surakarta", rules: { quietlimit: 1 } });
  const twins = [other.copy(), new Board(JSON.parse(JSON.stringify(other)))];
  for (const move of "a1a2 e5e4 a2a1 e4e5 a1a2 e5e4 a2a1 e4e5".split(" ")) {
    shuffling.push(move);
    assert.equal(other.legalMoves.length, 16);
  }
  other.push("a2a3");
  assert.deepEqual([shuffling.outcome().reason, other.outcome().reason], ["repetition", "quiet-limit"]);
  for (const twin of twins) assert.deepEqual([twin.game, twin.rules.QuietLimit, twin.moves], ["surakarta", 1, []]);
});

test("bad input names its cause and changes nothing", () => {
  const board = new Board();
  for (const move of ["a1a5", "", "c2c3\nquit", "\ud800", null, 7]) assert.throws(() => board.push(move), /illegal/);
  assert.throws(() => new Board({ game: "chess" }), /one of alquerque/);
  assert.throws(() => new Board({ rules: { Hash: 1 } }), /unknown option 'Hash'/);
  assert.throws(() => new Board({ fen: "5/5 w" }), /bad FEN/);
  assert.throws(() => new Board({ moves: ["c2c3", "c2c3"] }), /illegal move 'c2c3'/);
  assert.throws(() => new Board(CHAIN), /only game, rules, fen and moves/);
  assert.deepEqual([board.moves, board.fen()], [[], board.startFen]);
});
