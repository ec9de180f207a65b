// Compares the package with the program that $QIRKAT names in nodes a second, times `stop`, and weighs the download.

import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { Board, Engine } from "./lib/index.js";
import { bytesBeforeBoard } from "./tests/download.js";

const NODES = 1_000_000;
const REPEATS = Number(process.argv[2] ?? 9);
/** The first searches also pay for loading the network and for optimising the module. */
const WARM_UPS = 3;
const STOPS = 10 * REPEATS;

/** @param {number[]} figures @returns {number} */
const median = (figures) => figures.toSorted((a, b) => a - b)[figures.length >> 1];

/** User CPU seconds, which a busy machine hardly changes. @param {string} game @returns {number} */
function nativeSeconds(game) {
  const input = `setoption name BuiltInKnowledge value false\nsetoption name Game value ${game}\ngo nodes ${NODES}\n`;
  const timed = ["-c", 'TIMEFORMAT=%3U; time "$0"', process.env.QIRKAT ?? "qirkat"];
  const { stdout, stderr } = spawnSync("bash", timed, { input, encoding: "utf8" });
  if (!stdout.includes(` nodes ${NODES} `)) throw new Error(`the program did not search: ${stderr}`);
  return Number(stderr.replace(",", "."));
}

const engine = await Engine.open({ BuiltInKnowledge: false });

/** @param {import("./lib/index.js").Game} game @returns {Promise<number>} */
async function ownSeconds(game) {
  await engine.newGame();
  const before = process.cpuUsage();
  await engine.search(new Board({ game }), { nodes: NODES });
  return process.cpuUsage(before).user / 1e6;
}

for (const game of /** @type {const} */ (["alquerque", "surakarta"])) {
  for (let search = 0; search < WARM_UPS; search++) await ownSeconds(game);
  const rounds = [];
  while (rounds.length < REPEATS) rounds.push({ own: await ownSeconds(game), native: nativeSeconds(game) });
  const speed = Math.round(NODES / median(rounds.map(({ own }) => own)));
  const share = Math.round(100 * median(rounds.map(({ own, native }) => native / own)));
  console.log(`${game}: ${speed} nodes a CPU second, ${share}% of the program's`);
}

const delays = [];
for (let stop = 0; stop < STOPS; stop++) {
  const search = engine.search(new Board({ game: "surakarta" }));
  await sleep(30 + (stop % 20));
  const stopped = performance.now();
  engine.stop();
  await search;
  delays.push(performance.now() - stopped);
}
console.log(`stop: median ${median(delays).toFixed(1)} ms, worst ${Math.max(...delays).toFixed(1)} ms`);
console.log(`before new Board(): ${await bytesBeforeBoard()} bytes with gzip`);
engine.close();
