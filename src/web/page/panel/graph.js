// The scores of the line that the player is in: the analysis as an area, and what each player recorded as a curve.
// A second engine process fills in the analysis.

import { byId, html, svg, typedById } from "../dom.js";
import { finalScore, whiteShare } from "../format.js";
import { faultOf, recordedScore } from "../game/annotations.js";

/** @import { Store } from "../game/store.js" */
/** @import { Ply } from "../game/tree.js" */

const [WIDTH, HEIGHT] = [1000, 100];
/** A short game does not stretch over the whole width. */
const MIN_STEPS = 20;
const MARK_INSET = 10;
const SIDES = /** @type {const} */ (["white", "black"]);

export class Graph {
  #store;
  #element = typedById("graph", SVGSVGElement);
  #client;
  /** @type {number | null} */
  #engine = null;
  #isFilling = false;
  /** The plies for which the engine gave a move but no exact score. The curve passes them by. @type {WeakSet<Ply>} */
  #unscored = new WeakSet();

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    this.#client = store.services.newEngine();
    const scrub = (/** @type {PointerEvent} */ event) => {
      if (event.buttons !== 1) return;
      const { left, width } = this.#element.getBoundingClientRect();
      const plies = this.#plies;
      const depth = Math.round(((event.clientX - left) / width) * stepsFor(plies));
      const ply = plies[Math.max(0, Math.min(depth, plies.length - 1))];
      if (ply !== store.target) store.go(ply);
    };
    this.#element.addEventListener("pointerdown", scrub);
    this.#element.addEventListener("pointermove", scrub);
  }

  draw() {
    const [plies, { tree }] = [this.#plies, this.#store];
    const across = (/** @type {number} */ depth) => (WIDTH * depth) / stepsFor(plies);
    const scored = plies.flatMap((ply) => {
      const score = ply.score ?? recordedScore(tree, ply);
      return score === null ? [] : [{ x: across(ply.depth), y: heightOf(score), fault: faultOf(ply) }];
    });
    const curves = SIDES.map((side) => {
      const points = plies.flatMap((ply) => {
        const score = tree.turnAt(ply.depth).mover === side ? recordedScore(tree, ply) : null;
        return score === null ? [] : `${across(ply.depth)},${heightOf(score)}`;
      });
      return { side, points: points.join(" ") };
    }).filter(({ points }) => points);
    // A line of no length has round ends however the graph is stretched, which a circle would not.
    const marks = scored.flatMap(({ x, y, fault }) => {
      const height = Math.min(Math.max(y, MARK_INSET), HEIGHT - MARK_INSET);
      return fault
        ? ["halo", `fault ${fault}`].map((kind) => svg("line", { class: kind, x1: x, x2: x, y1: height, y2: height }))
        : [];
    });
    const [start, end] = [scored[0]?.x ?? 0, scored.at(-1)?.x ?? 0];
    const curve = scored.map(({ x, y }) => `${x},${y}`).join(" ");
    const now = across(this.#store.ply.depth);
    this.#element.dataset.scored = String(scored.length);
    this.#element.replaceChildren(
      svg("rect", { class: "blacks", x: start, width: end - start, height: HEIGHT }),
      svg("polygon", { class: "whites", points: `${start},${HEIGHT} ${curve} ${end},${HEIGHT}` }),
      svg("line", { class: "level", x2: WIDTH, y1: HEIGHT / 2, y2: HEIGHT / 2 }),
      ...curves.map(({ side, points }) => svg("polyline", { class: `own ${side}`, points })),
      svg("line", { class: "now", x1: now, x2: now, y2: HEIGHT }),
      ...marks,
    );
    const keys = curves.map(({ side }) =>
      html("span", { class: `own ${side}` }, html("bdi", {}, this.#store.nameOf(side))),
    );
    byId("legend").replaceChildren(...(keys.length > 0 ? ["Own scores:", ...keys] : []));
  }

  /** @param {number | null} engine `null` stops the filling. */
  async fillWith(engine) {
    if (engine !== this.#engine) {
      this.#unscored = new WeakSet();
      // Or the old engine's faults would be reported over the new one's lines.
      this.#client.release();
    }
    this.#engine = engine;
    if (this.#isFilling) return;
    this.#isFilling = true;
    try {
      while (await this.#fillOne()) this.draw();
    } catch {
      // Faults are for the analysis to report. The next move tries the graph again.
    } finally {
      this.#isFilling = false;
      this.#client.release();
    }
  }

  /** Says whether there may be more to do. */
  async #fillOne() {
    const { tree, ply: current } = this.#store;
    const ply = this.#plies.find(
      (candidate) => candidate.score === null && candidate !== current && !this.#unscored.has(candidate),
    );
    if (!ply || this.#engine === null) return false;
    const [engine, unscored] = [this.#engine, this.#unscored];
    const hasEngineChanged = () => unscored !== this.#unscored;
    if (ply.children.length === 0) ply.score = finalScore(await tree.stateOf(ply, this.#store.ask));
    if (ply.score !== null || hasEngineChanged()) return true;
    const report = await this.#client.search(engine, tree.lineTo(ply), "glance");
    if (!report || hasEngineChanged()) return hasEngineChanged();
    ply.score ??= report.lines[0]?.score ?? null;
    if (ply.score === null) this.#unscored.add(ply);
    return true;
  }

  get #plies() {
    const { tree, ply } = this.#store;
    return [tree.root, ...ply.end.path];
  }
}

/** @param {Score} score */
const heightOf = (score) => HEIGHT * (1 - whiteShare(score));

/** @param {unknown[]} plies */
function stepsFor(plies) {
  return Math.max(plies.length - 1, MIN_STEPS);
}
