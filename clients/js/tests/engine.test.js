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
    const { move, lines } = await (await open(t)).search(new Board({ game }), { depth: 14 });
    // WebAssembly has none of the built-in tables and books.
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
  const engine = await open(t);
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
  assert.equal((await engine.search(chain(), { depth: 1 })).move, "a1c3e5");
});

test("closing rejects a search", async (t) => {
  const engine = await open(t);
  await assert.rejects(engine.search(surakarta(), { onInfo: () => engine.close() }), /closed/);
  assert.throws(() => engine.send("uci"), /closed/);
});
