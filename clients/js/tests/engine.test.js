import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { Board, Engine } from "qirkat";

const chain = () => new Board({ fen: "5/3b1/5/1b3/w4 w" });
const surakarta = () => new Board({ game: "surakarta" });

async function open(t, options) {
  const engine = await Engine.open(options);
  t.after(() => engine.close());
  return engine;
}

function lineOf(engine, start) {
  return new Promise((resolve) => {
    const remove = engine.onLine((line) => line.startsWith(start) && (remove(), resolve(line)));
  });
}

for (const game of ["alquerque", "alquerque-bell", "surakarta"]) {
  test(`a search of ${game} visits the same nodes as the program's`, async (t) => {
    const { move, lines } = await (
      await open(t, { BuiltInKnowledge: false })
    ).search(new Board({ game }), { depth: 14 });
    const input = `setoption name BuiltInKnowledge value false\nsetoption name Game value ${game}\ngo depth 14\n`;
    const native = execFileSync(process.env.QIRKAT ?? "qirkat", { input, encoding: "utf8" })
      .trim()
      .split("\n");
    assert.match(native.at(-2), new RegExp(` cp ${lines[0].score.cp} nodes ${lines[0].nodes} `));
    assert.equal(native.at(-1), `bestmove ${move}`);
  });
}

test("calls are answered in order, each under its board's rules", async (t) => {
  const engine = await open(t, { MultiPV: 2 });
  const over = new Board({ fen: "5/5/5/5/w4 b" });
  const [endless, , won, none] = await Promise.all([
    engine.search(surakarta()),
    engine.newGame(),
    engine.search(chain(), { movetime: 20 }),
    engine.search(over, { depth: 1 }),
  ]);
  assert.ok(surakarta().legalMoves.includes(endless.move));
  assert.deepEqual([won.move, won.lines.map(({ score }) => score), none.move], ["a1c3e5", [{ mate: 1 }], null]);
});

test("stop ends a search that is under way, or has not begun", async (t) => {
  const engine = await open(t, { MultiPV: 3 });
  const deep = await engine.search(surakarta(), { onInfo: ({ depth }) => depth === 9 && engine.stop() });
  assert.deepEqual(
    deep.lines.map(({ multipv }) => multipv),
    [1, 2, 3],
  );
  const early = engine.search(surakarta(), { depth: 100 });
  engine.stop();
  assert.ok((await early).move);
});

test("the protocol's lines are heard during a search", async (t) => {
  const engine = await open(t, { BuiltInKnowledge: false });
  engine.send("setoption name Game value surakarta\ngo ponder movetime 30");
  await lineOf(engine, "info depth 8");
  engine.send("isready");
  await lineOf(engine, "readyok");
  engine.send("ponderhit");
  await lineOf(engine, "bestmove");
  engine.send("quit");
  await assert.rejects(engine.newGame(), /closed/);
});

test("a refusal rejects its own call and no other", async (t) => {
  await assert.rejects(Engine.open({ Colour: "red" }), /unknown option 'Colour'/);
  const engine = await open(t);
  await assert.rejects(engine.configure({ Threads: 2 }), /threads cannot be started/);
  await assert.rejects(engine.configure({ Hash: 8192 }), /cannot be allocated/);
  await assert.rejects(engine.configure({ TablePath: "tables" }), /TablePath cannot be/);
  await assert.rejects(engine.configure({ Seed: "1\nquit" }), /line break/);
  await assert.rejects(engine.search(chain(), { time: 1 }), /unknown limit time/);
  await assert.rejects(engine.search(chain(), { depth: "1\nquit" }), /must be a number/);
  await assert.rejects(engine.search(chain(), { level: 21 }), /level must be from -1 to 20/);
  await assert.rejects(engine.search(chain(), { level: 1, seed: -1 }), /Seed/);
  await assert.rejects(engine.search(chain(), { depth: 1, rootMoves: ["a1a2\nquit"] }), /illegal/);
  await assert.rejects(engine.search(chain(), { depth: 1, rootMoves: [] }), /no move to choose/);
  await assert.rejects(engine.search(chain(), { depth: 1, rootMoves: "a1c3e5" }), /expected a sequence/);
  assert.equal((await engine.search(chain(), { depth: 1 })).move, "a1c3e5");
});

test("closing rejects a search", async (t) => {
  const engine = await open(t);
  await assert.rejects(engine.search(surakarta(), { onInfo: () => engine.close() }), /closed/);
  assert.throws(() => engine.send("uci"), /closed/);
});

test("an onInfo that throws rejects its search, and the engine goes on", async (t) => {
  const [engine, mistake] = [await open(t), new Error("mine")];
  const throws = () => {
    throw mistake;
  };
  for (const onInfo of [throws, async () => throws()]) {
    await assert.rejects(engine.search(surakarta(), { depth: 100, onInfo }), mistake);
  }
  const logged = t.mock.method(console, "error", () => {});
  const remove = engine.onLine(() => (remove(), throws()));
  assert.equal((await engine.search(chain(), { depth: 1 })).move, "a1c3e5");
  assert.deepEqual(logged.mock.calls[0].arguments, [mistake]);
});

test("a signal ends its own search and no other", async (t) => {
  const [engine, first, third] = [
    await open(t, { UCI_AnalyseMode: true }),
    new AbortController(),
    new AbortController(),
  ];
  const searches = Promise.allSettled([
    engine.search(surakarta(), { depth: 100, signal: first.signal, onInfo: () => first.abort("enough") }),
    engine.search(surakarta(), { depth: 12 }),
    engine.search(surakarta(), { depth: 100, signal: third.signal }),
    engine.search(surakarta(), { depth: 12 }),
  ]);
  third.abort("never mind");
  const ends = (await searches).map(({ reason, value }) => reason ?? value.lines[0].depth);
  assert.deepEqual(ends, ["enough", 12, "never mind", 12]);
  await assert.rejects(engine.search(chain(), { signal: AbortSignal.abort() }), { name: "AbortError" });

  // This one can go no deeper, and only waits.
  const [held, answered] = [new AbortController(), lineOf(engine, "bestmove")];
  const onInfo = ({ depth }) => depth === 100 && held.abort();
  await assert.rejects(engine.search(chain(), { signal: held.signal, onInfo }), { name: "AbortError" });
  await answered;
});

test("rootMoves are the only choices, in any spelling", async (t) => {
  const { lines } = await (
    await open(t, { MultiPV: 5 })
  ).search(surakarta(), { depth: 3, rootMoves: ["A2-A3", "f2f3"] });
  assert.deepEqual(lines.map(({ pv }) => pv[0]).sort(), ["a2a3", "f2f3"]);
});

test("games at a low level differ unless a seed is given, and a level holds for one search", async (t) => {
  async function opening(engine, options) {
    const board = surakarta();
    await engine.newGame();
    while (board.moves.length < 16 && !board.isOver()) board.push((await engine.search(board, options)).move);
    return board.moves.join(" ");
  }
  const areSame = async (...given) => (await opening(...given)) === (await opening(...given));
  const engine = await open(t, { UCI_AnalyseMode: true });
  assert.deepEqual([await areSame(engine, { level: 0 }), await areSame(engine, { level: 0, seed: 7 })], [false, true]);
  assert.equal((await engine.search(surakarta(), { depth: 6 })).lines[0].depth, 6);

  await engine.configure({ "Skill Level": 0 });
  assert.equal((await engine.search(surakarta(), { level: 20, depth: 6 })).lines[0].depth, 6);
  assert.equal((await engine.search(surakarta(), { depth: 6 })).lines[0].depth, 1);
  assert.equal(await areSame(engine, { depth: 1 }), false);
  engine.send("setoption name seed value 7");
  assert.deepEqual([await areSame(engine, { depth: 1 }), await areSame(engine, { level: -1 })], [true, true]);
});

test("it has the built-in books and the small tables", async (t) => {
  const engine = await open(t);
  const ask = (commands) => (engine.send(commands), lineOf(engine, "response"));
  assert.equal(await ask("position fen 5/5/2b2/5/w4 w\nquery value"), "response draw");
  assert.equal(await ask("position startpos\nquery value"), "response unknown");
  const book = (await ask("setoption name Game value surakarta\nquery book")).split(" ").slice(1);
  const { move, lines } = await engine.search(surakarta(), { movetime: 600_000 });
  assert.ok(book.includes(move) && lines[0].nodes < 1000, `${move} and ${book}`);
});
