// The page of lessons and puzzles.

import { loadSite } from "../backend.js";
import { button, byId, onClick, typedById } from "../dom.js";
import { capitalise } from "../format.js";
import { Store } from "../game/store.js";
import { Tree } from "../game/tree.js";
import { showNotice } from "../notice.js";
import { cancelTurn, onBoard, showBoard, takeMoves } from "../panel/board-view.js";
import { SERVICES } from "../services.js";
import { setStatus } from "../status.js";
import { setUpThemes } from "../theme.js";
import { Attempt } from "./attempt.js";
import { LESSONS } from "./lessons.js";
import { lastGame, rememberGame, rememberSuccess, successes } from "./progress.js";

/** @import { Status } from "../status.js" */
/** @import { Lesson } from "./lessons.js" */

/** A board's lessons, and then its puzzles from the easiest. @param {string} game */
async function tasksOf(game) {
  const response = await fetch(`puzzles/${game}.jsonl`);
  if (!response.ok) throw new Error(`the puzzles cannot be loaded: error ${response.status}`);
  /** @type {Puzzle[]} */
  const puzzles = (await response.text())
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  puzzles.sort((one, other) => one.level - other.level || one.solution.length - other.solution.length);
  return [...LESSONS[game], ...puzzles];
}

class Trainer {
  #store;
  #board;
  #menu = typedById("puzzle-game", HTMLSelectElement);
  #game = "";
  /** @type {(Lesson | Puzzle)[]} */
  #tasks = [];
  /** @type {Attempt | null} */
  #attempt = null;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    this.#board = showBoard(store);
    takeMoves(store, this.#board);
    onBoard(this.#board, "entry", () => this.#showStatus());
    const games = store.site.games.filter(({ name }) => name in LESSONS);
    this.#menu.append(...games.map(({ name, title }) => new Option(title, name)));
    this.#menu.addEventListener("change", () => this.openGame(this.#menu.value).catch(showNotice));
    onClick("skip", () => this.#open(this.#nextUnsolved()));
    onClick("hint", () => {
      if (!store.isHumanTurn) return;
      cancelTurn(this.#board);
      const move = this.#attempt?.hint();
      this.#board.arrows = move ? [move] : [];
    });
    addEventListener("keydown", ({ key }) => key === "Escape" && cancelTurn(this.#board));
    store.subscribe((change) => {
      const { game, fen } = store.tree.setup;
      const fields = { game, fen: fen ?? "", mode: "analyse", moves: store.line.moves.join("-") };
      typedById("analyse", HTMLAnchorElement).href =
        `./#${new URLSearchParams(fields)}${store.settings.flipped ? "&flipped=1" : ""}`;
      if (change === "moved") this.#judge();
      else if (store.target === store.ply) this.#showStatus();
    });
  }

  /** @param {string} game @param {URLSearchParams} [fields] An address, which may name the lesson or puzzle. */
  async openGame(game, fields) {
    this.#menu.value = game;
    const tasks = await tasksOf(game);
    if (game !== this.#menu.value) return;
    [this.#game, this.#tasks, this.#attempt] = [game, tasks, null];
    rememberGame(game);
    const isNamed = (/** @type {Lesson | Puzzle} */ task) => {
      const [field, number] = this.#fieldOf(task);
      return fields?.get(field) === number;
    };
    await this.#open(tasks.find(isNamed) ?? this.#nextUnsolved());
  }

  /** The first after this one that has not been solved, or if all have, simply the next. */
  #nextUnsolved() {
    const after = this.#tasks.findIndex((task) => task === this.#attempt?.task) + 1;
    const [solved, onward] = [successes(), [...this.#tasks.slice(after), ...this.#tasks.slice(0, after)]];
    return onward.find(({ fen }) => !solved[fen]) ?? onward[0];
  }

  /** @param {Lesson | Puzzle} task */
  async #open(task) {
    const side = task.fen.split(" ")[1] === "b" ? "black" : "white";
    history.replaceState(null, "", `#game=${this.#game}&${this.#fieldOf(task).join("=")}`);
    const tree = new Tree({ game: this.#game, rules: {}, fen: task.fen });
    await this.#store.open({ tree, ply: tree.root, settings: { side, flipped: side === "black" } }).catch(showNotice);
    if (this.#store.tree !== tree) return;
    this.#attempt = new Attempt(task, this.#store, this.#board);
    byId("puzzle-title").textContent = this.#nameOf(task);
    byId("puzzle-level").textContent = "level" in task ? `Level ${task.level}`.replace("-", "−") : "A lesson";
    this.#showStatus();
    this.#showList();
  }

  async #judge() {
    const attempt = this.#attempt;
    const judged = attempt?.judge();
    this.#showStatus();
    await judged?.catch((error) => {
      if (attempt !== this.#attempt) return;
      attempt?.retry();
      showNotice(error);
    });
    if (!attempt || attempt !== this.#attempt) return;
    if (attempt.stage === "solved") rememberSuccess(attempt.task.fen, attempt.isHelped ? "helped" : "solved");
    this.#showStatus();
    this.#showList();
  }

  /** @param {Lesson | Puzzle} task */
  #nameOf(task) {
    return "title" in task ? task.title : `Puzzle ${this.#numberOf(task)}`;
  }

  /** Its field in the address. @param {Lesson | Puzzle} task */
  #fieldOf(task) {
    return "title" in task
      ? ["lesson", String(this.#tasks.indexOf(task) + 1)]
      : ["puzzle", String(this.#numberOf(task))];
  }

  /** @param {Puzzle} puzzle */
  #numberOf(puzzle) {
    return this.#tasks.indexOf(puzzle) + 1 - LESSONS[this.#game].length;
  }

  #showStatus() {
    byId("hint").ariaDisabled = String(!this.#store.isHumanTurn);
    if (this.#attempt) setStatus(this.#statusOf(this.#attempt));
  }

  /** @param {Attempt} attempt @returns {Status} */
  #statusOf(attempt) {
    const { task, stage } = attempt;
    const { state, ply } = this.#store;
    if (stage === "solved") {
      const next = button("Next", () => this.#open(this.#nextUnsolved()), { class: "primary" });
      return { headline: "title" in task ? "That's it" : "Solved", actions: [next], isFinal: true };
    }
    if (stage === "wrong") {
      const retry = button("Try again", () => attempt.retry(), { class: "primary" });
      return {
        headline: "title" in task ? "Not quite" : "That does not win",
        detail: attempt.objection,
        actions: [retry],
      };
    }
    if (stage === "checking") return { headline: `${capitalise(state.turn)} is thinking…` };
    if (this.#board.entry.isInChain) return { headline: "The chain goes on", detail: "Jump again." };
    if ("title" in task) return { headline: task.title, detail: task.text };
    const detail = ply.depth === 0 ? "Only one move wins. Find it." : "Right so far. Keep going.";
    return { headline: `${capitalise(state.turn)} to move and win`, detail };
  }

  #showList() {
    const [list, solved] = [byId("puzzle-list"), successes()];
    const hadFocus = list.contains(document.activeElement);
    const entries = this.#tasks.map((task) => {
      const outcome = { solved: ", solved", helped: ", solved with help" }[solved[task.fen]] ?? "";
      return button("title" in task ? task.title : String(this.#numberOf(task)), () => this.#open(task), {
        class: solved[task.fen] ?? null,
        "aria-label": this.#nameOf(task) + outcome,
        "aria-current": task === this.#attempt?.task && "true",
      });
    });
    list.replaceChildren(...entries);
    const current = entries.find(({ ariaCurrent }) => ariaCurrent);
    list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 2;
    if (hadFocus) current?.focus({ preventScroll: true });
    const puzzles = this.#tasks.filter((task) => "level" in task);
    byId("tally").textContent =
      `${puzzles.filter(({ fen }) => solved[fen]).length} of ${puzzles.length} puzzles solved`;
  }
}

async function start() {
  setUpThemes();
  const games = Object.keys(LESSONS);
  const fields = new URLSearchParams(location.hash.slice(1));
  const wanted = [fields.get("game"), lastGame()];
  const game = wanted.find((name) => games.includes(name ?? "")) ?? games[0];
  const tree = new Tree({ game, rules: {}, fen: null });
  const store = new Store(await loadSite(), tree, await tree.stateOf(tree.root, SERVICES.ask), SERVICES);
  await new Trainer(store).openGame(game, fields);
}

addEventListener("hashchange", () => location.reload());
start().catch(showNotice);
