// A browser, a back end and engines for the store, all in made-up time. Every reply comes late, and some fail.

import { setImmediate as settle } from "node:timers/promises";
import { ApiError, NoAnswer } from "../../src/web/page/backend.js";
import { coachDrill } from "../../src/web/page/game/book.js";
import { GameHistory } from "../../src/web/page/game/history.js";
import { playOpponent } from "../../src/web/page/game/opponent.js";
import { runReviews } from "../../src/web/page/game/review.js";
import { Store } from "../../src/web/page/game/store.js";
import { keepTime } from "../../src/web/page/game/timekeeper.js";
import { Tree } from "../../src/web/page/game/tree.js";

const SITE = { games: [{ name: "alquerque", options: [] }], engines: ["Other", "Qirkat"], results: false };
/** A game in which these are always legal, and which the last one wins from the sixth ply on. */
export const MOVES = ["a1a2", "b1b2", "c1c2"];

function stateOf({ fen, moves }) {
  const endsAt = moves.findIndex((move, ply) => ply >= 5 && move === MOVES.at(-1)) + 1;
  if (moves.some((move) => !MOVES.includes(move)) || (endsAt && endsAt < moves.length)) throw new ApiError("illegal");
  const turn = moves.length % 2 ? "black" : "white";
  const result = endsAt ? { black: "p1win", white: "p2win" }[turn] : "none";
  const [legal, last] = [MOVES, moves.slice(-1)].map((names) => names.map((move) => ({ move, captures: [] })));
  const board = { game: "alquerque", points: [{ name: "a1", x: 0, y: 0 }], loops: [], men: [] };
  return { ...board, fen: fen ?? `1 ${turn[0]} 0 1`, turn, result, moves: legal, last: last[0] ?? null };
}

const ENDPOINTS = {
  site: () => SITE,
  state: stateOf,
  "offer-draw": ({ line }) => line.moves.length % 3 === 0,
  book: ({ line }) => ({ name: "A book", moves: line.moves.length < 3 ? [{ move: MOVES[0], mark: "plain" }] : [] }),
  review({ game }) {
    const comments = game.comments.map((text, ply) =>
      ply === 0 && !text.includes("Blunder") ? `${text} Blunder`.trim() : text,
    );
    return { game: { ...game, comments, tags: [...game.tags, ["WhiteAccuracy", "50"]] }, doubtful: [0] };
  },
};

/** Numbers from 0 up to 1 that the seed decides. */
export function randomFrom(seed) {
  return () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return (Math.imul(seed ^ (seed >>> 15), 2246822519) >>> 0) / 2 ** 32;
  };
}

export class World {
  time = 0;
  isServerUp = true;
  /** The share of replies that fail, and the longest that one takes. */
  trouble = { failures: 0, delay: 1 };
  entries = [{ address: "" }];
  place = 0;
  notice = "";
  #timers = [];
  #shelf = new Map();
  #ids = 0;

  constructor(seed = 1) {
    this.random = randomFrom(seed);
  }

  get entry() {
    return this.entries[this.place];
  }

  /** Loads the page afresh. Nothing of the old one runs any more. */
  async load(onStore = () => {}) {
    this.history?.leave();
    this.#timers = [];
    const say = (text) => (this.notice = String(text?.message ?? text));
    const services = {
      now: () => this.time,
      random: this.random,
      pause: (milliseconds) => this.#pause(milliseconds),
      ask: (name, request) => this.#reply(() => ENDPOINTS[name](request), new NoAnswer("no answer")),
      newEngine: () => this.#newEngine(),
      notices: { fault: say, news: say, clear: () => say("") },
    };
    const tree = new Tree({ game: "alquerque", rules: {}, fen: null });
    this.store = new Store(SITE, tree, (tree.root.state = stateOf({ moves: [] })), services);
    playOpponent(this.store, () => 0);
    runReviews(this.store, () => {});
    coachDrill(this.store);
    keepTime(this.store, () => {});
    this.history = new GameHistory(this.store, {
      entry: () => structuredClone(this.entry),
      replace: (entry) => (this.entries[this.place] = structuredClone(entry)),
      push: (entry) => this.entries.splice(++this.place, Infinity, structuredClone(entry)),
      shelve: (entry) => this.#shelf.set(entry.id, JSON.stringify(entry)),
      shelved: (id) => JSON.parse(this.#shelf.get(id) ?? "null"),
      newId: () => String(++this.#ids),
    });
    onStore(this.store);
    // Until its game has come, a page that loads shows nothing to act on.
    const { trouble, isServerUp } = this;
    Object.assign(this, { trouble: { failures: 0, delay: 0 }, isServerUp: true });
    this.history.restore();
    await this.pass(0);
    Object.assign(this, { trouble, isServerUp });
    return this.store;
  }

  /** Back or Forward. */
  travel(steps) {
    if (!this.entries[this.place + steps]) return;
    this.place += steps;
    this.history.restore();
  }

  async pass(milliseconds) {
    const end = this.time + milliseconds;
    for (await settle(); this.#timers[0]?.due <= end; await settle()) {
      const { due, resolve } = this.#timers.shift();
      this.time = due;
      resolve();
    }
    this.time = end;
  }

  #pause(milliseconds) {
    return new Promise((resolve) => {
      const due = this.time + milliseconds;
      this.#timers.splice(this.#timers.findLastIndex((timer) => timer.due <= due) + 1, 0, { due, resolve });
    });
  }

  async #reply(work, failure) {
    await this.#pause(Math.ceil(this.random() ** 2 * this.trouble.delay));
    if (!this.isServerUp || this.random() < this.trouble.failures) throw failure;
    return structuredClone(work());
  }

  /** Unlike the page's own, it answers even when it has been told to stop. */
  #newEngine() {
    const report = () => ({ best: MOVES[Math.floor(this.random() * MOVES.length)], lines: [{ score: 0, moves: [] }] });
    return { search: () => this.#reply(report, new Error("the engine has died")), cancel() {}, release() {} };
  }
}
