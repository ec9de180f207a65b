// Compares the package with the program that $QIRKAT names, in nodes a second, and times `stop`.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { Board, Engine } from "./lib/index.js";
import { readInfo } from "./lib/info.js";

const NODES = 1_000_000;
const REPEATS = 7;
const STOPS = 100;

/** @param {number[]} figures @returns {number} */
const median = (figures) => figures.toSorted((a, b) => a - b)[figures.length >> 1];

/** @param {string} game @returns {Promise<number>} */
async function nativeSpeed(game) {
  const program = spawn(process.env.QIRKAT ?? "qirkat");
  program.stdin.end(`setoption name Game value ${game}\nisready\ngo nodes ${NODES}\n`);
  let speed = 0;
  for await (const line of createInterface(program.stdout)) if (line.includes(" nps ")) speed = readInfo(line).nps;
  return speed;
}

const engine = await Engine.open();
for (const game of ["alquerque", "surakarta"]) {
  const speeds = [];
  const ratios = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    await engine.newGame();
    const [{ nps }] = (await engine.search(new Board({ game }), { nodes: NODES })).lines;
    speeds.push(nps);
    ratios.push(nps / (await nativeSpeed(game)));
  }
  console.log(`${game}: ${median(speeds)} nodes a second, ${median(ratios).toFixed(2)} of the program's`);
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
engine.close();
