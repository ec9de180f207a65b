// The store, with no browser: seeded random sequences of actions, delays and failures, and what must hold in them all.

import assert from "node:assert/strict";
import { test } from "node:test";
import { addressOf } from "../../src/web/page/game/address.js";
import { setClock } from "../../src/web/page/game/clock.js";
import { recordOf } from "../../src/web/page/game/record.js";
import { Tree } from "../../src/web/page/game/tree.js";
import { MOVES, World } from "./world.js";

const SEEDS = Number(process.env.SEEDS ?? 150);
const STEPS = 120;
const SIDES = ["white", "black"];

/** Each move, typed word and result of a game, with its place. */
const factsOf = (tree) =>
  tree.plies().flatMap(({ path, comment, result }) => {
    const line = path.map(({ move }) => move).join(" ");
    return [
      line,
      ...[...(comment.match(/word\d+|\d-\d|1\/2-1\/2/g) ?? []), result]
        .filter(Boolean)
        .map((fact) => `${line}: ${fact}`),
    ];
  });

function actionsIn(world) {
  const pick = (list) => list[Math.floor(world.random() * list.length)];
  const ignore = () => {};
  let words = 0;
  const newGame = (store) => {
    const tree = new Tree({ game: "alquerque", rules: {}, fen: null });
    setClock(tree, pick([0, 3, 30]), pick([0, 10]));
    const settings = { mode: "play", opponent: pick([0, 1, null]), side: pick(SIDES) };
    store.open({ tree, ply: tree.root, settings }).catch(ignore);
  };
  const play = (store) => {
    const [{ tree, ply, isHumanTurn }, move] = [store, pick(MOVES)];
    store.play(move);
    const isTooLate = tree.tag("Reason") === "time" && store.tree === tree;
    const wanted = [...ply.path.map((earlier) => earlier.move), move].join(" ");
    assert.ok(!isHumanTurn || isTooLate || factsOf(store.tree).includes(wanted), "a move is kept at once");
  };
  const actions = [
    ...Array(8).fill(play),
    newGame,
    (store) => store.type(pick([...MOVES, "nonsense"])).catch(ignore),
    (store) => store.go(pick(store.tree.plies())),
    (store) => store.go(store.tree.root.end),
    (store) => store.takeBack(),
    (store) => store.cut(),
    (store) => store.promote(),
    (store) => store.reverse("undo"),
    (store) => store.reverse(pick(["undo", "redo"])),
    (store) => store.annotate(pick(store.tree.plies()), { comment: `word${++words}`, glyphs: [] }, {}),
    (store) => store.explore(store.ply, store.state.result === "none" ? [MOVES[0], MOVES[1]] : []),
    (store) =>
      store.adjust(
        pick([{ mode: "analyse" }, { mode: "play" }, { mode: "play" }, { side: pick(SIDES) }, { drill: true }]),
      ),
    (store) => store.propose(pick(["resign", "draw"])),
    (store) => store.confirm(),
    (store) => store.startReview(),
    (store) => store.annotate(store.target, { comment: `word${++words}`, glyphs: [] }, {}),
    (store) => store.setUp(pick([store.state, null, null, null])),
    (store) => store.playOn(store.ply, pick(SIDES)).catch(ignore),
    () => world.travel(pick([-1, -1, 1, 1])),
    () => (world.isServerUp = pick([true, true, true, false])),
  ];
  return { pick, actions };
}

/** Follows each game of the tab by its id, and checks it whenever it is on the screen. */
class Witness {
  /** By id: its contents and clock as they were last seen, and all that this page has seen in it. */
  games = new Map();
  faults = [];
  #ids = new WeakMap();
  #shown = null;

  constructor(world) {
    this.world = world;
  }

  follow(store) {
    this.store = store;
    for (const game of this.games.values()) game.facts.clear();
    // A listener's error would pass for a failure of the back end.
    const look = (change) => {
      try {
        this.look(change);
      } catch (error) {
        this.faults.push(error);
      }
    };
    store.subscribe(look);
  }

  look(change) {
    const { tree } = this.store;
    if (change === "opened" || change === "restored") this.#ids.set(tree, this.world.entry.id);
    const id = this.#ids.get(tree);
    const known = this.games.get(id) ?? { facts: new Set() };
    const contents = JSON.stringify(recordOf(tree).notes) + factsOf(tree);
    if (tree !== this.#shown && known.contents)
      assert.equal(contents, known.contents, "a game comes back as it was left");
    for (const side of tree.clock && known.clock ? SIDES : []) {
      const unearned = ({ left, paid, increment }) => left[side] - paid[side] * increment;
      const isRevived = known.clock.left[side] === 0 && tree.result === null;
      assert.ok(isRevived || unearned(tree.clock) <= unearned(known.clock), "no clock gains time");
      const moves = tree.root.end.path.filter(({ depth }) => tree.turnAt(depth).mover === side).length;
      assert.ok(tree.clock.paid[side] <= Math.max(moves, known.clock.paid[side]), "increments do not pile up");
    }
    for (const fact of factsOf(tree)) known.facts.add(fact);
    this.games.set(id, { facts: known.facts, contents, clock: structuredClone(tree.clock) });
    this.#shown = tree;
  }
}

async function checkAtRest(world) {
  Object.assign(world, { isServerUp: true, trouble: { failures: 0, delay: 50 } });
  await world.pass(4000);
  const { store, entry } = world;
  // An engine may have moved just now.
  while (store.target !== store.ply) await world.pass(50);
  assert.equal(store.isOffline, false);
  assert.equal(store.state, store.ply.state);
  if (entry.address) assert.equal(world.entry.address, addressOf(store), "the address is the game on the screen");
  else assert.deepEqual(factsOf(store.tree), [""]);
}

/** Goes to each game of the history, and back through all that was done in it. */
async function checkWaysBack(world, witness) {
  for (world.travel(-world.place); ; world.travel(1)) {
    await world.pass(1000);
    const { store } = world;
    store.setUp(null);
    store.adjust({ mode: "analyse" });
    const missing = new Set(witness.games.get(world.entry.id).facts);
    while (store.undoList.canRedo) store.reverse("redo");
    for (let isLast = false; !isLast; store.reverse("undo")) {
      isLast = !store.undoList.canUndo;
      for (const fact of factsOf(store.tree)) missing.delete(fact);
    }
    assert.deepEqual([...missing], [], "nothing is lost without a way back");
    if (world.place === world.entries.length - 1) return;
  }
}

async function runAtRandom(seed) {
  const world = new World(seed);
  const { pick, actions } = actionsIn(world);
  const witness = new Witness(world);
  const load = () => world.load((store) => witness.follow(store));
  await load();
  for (let step = 1; step <= STEPS; step++) {
    world.trouble = { failures: pick([0, 0, 0, 0.2]), delay: pick([5, 60, 900]) };
    if (world.random() < 0.02) await load();
    else pick(actions)(world.store);
    const [{ tree }, facts] = [world.store, factsOf(world.store.tree)];
    await world.pass(pick([0, 0, 10, 100, 700]));
    const kept = new Set(factsOf(tree));
    assert.deepEqual(
      facts.filter((fact) => !kept.has(fact)),
      [],
      "no late reply takes anything away",
    );
    witness.look("ticked");
    if (step % 40 === 0) await checkAtRest(world);
  }
  await checkWaysBack(world, witness);
  if (witness.faults.length > 0) throw witness.faults[0];
}

test("in random sequences nothing is lost, the address is the game on the screen, and no clock gains time", async () => {
  for (let seed = 1; seed <= SEEDS; seed++) {
    await runAtRandom(seed).catch((error) => assert.fail(`seed ${seed}: ${error.stack}`));
  }
});

async function gameAt(address) {
  const world = new World();
  world.entries = [{ address }];
  return { world, store: await world.load() };
}

test("an engine's clock waits for a server that has gone, and its game goes on when that is back", async () => {
  const { world, store } = await gameAt("#clock=5");
  store.play(MOVES[0]);
  world.isServerUp = false;
  await world.pass(60_000);
  assert.deepEqual([store.tree.result, store.tree.clock.left.black, world.notice], [null, 5000, "no answer"]);
  world.isServerUp = true;
  await world.pass(2000);
  assert.deepEqual([store.ply.depth, store.runningSide, world.notice], [2, "white", ""]);
});

test("what was undone and then played over is reached by undoing further", async () => {
  const { world, store } = await gameAt("#versus=person");
  for (const act of [() => store.play(MOVES[0]), () => store.reverse("undo"), () => store.play(MOVES[1])]) {
    act();
    await world.pass(10);
  }
  const lines = [];
  while (store.undoList.canUndo) {
    store.reverse("undo");
    lines.push(store.line.moves.join());
  }
  assert.deepEqual(lines, ["", MOVES[0], ""]);
});

test("a review is written again if a comment overtakes it", async () => {
  const { world, store } = await gameAt(`#versus=person&moves=${MOVES[0]}`);
  store.startReview();
  let comment = "";
  for (let words = 0; words < 20; words++) {
    store.annotate(store.tree.root, { comment: (comment += "a"), glyphs: [] }, null);
    await world.pass(1);
    assert.equal(store.tree.root.comment, comment);
  }
  await world.pass(10);
  assert.deepEqual(
    store.tree.plies().map((ply) => ply.comment),
    [comment, "Blunder"],
  );
});

test("a burst of moves is in the address soon, and outlasts a reload before that", async () => {
  const { world, store } = await gameAt("#versus=person");
  for (let ply = 0; ply < 40; ply++) {
    store.play(MOVES[0]);
    await world.pass(2);
  }
  assert.notEqual(world.entry.address, addressOf(store), "the browser is spared");
  assert.equal((await world.load()).ply.depth, 40);
  assert.equal(world.entry.address, addressOf(store));
});
