// Searches each position of a game, and has the back end judge its moves.

import { callApi } from "../backend.js";
import { EngineClient } from "../engine-client.js";
import { finalScore } from "../format.js";
import { recordOf, treeOf } from "./record.js";

/** @import { Tree } from "./tree.js" */

const SEARCHERS = Math.min(navigator.hardwareConcurrency || 1, 2);

export class Reviewer {
  #clients = Array.from({ length: SEARCHERS }, () => new EngineClient());
  #isStopped = false;

  /** @param {Tree} tree @param {number} engine Its place in the site's list. */
  constructor(tree, engine) {
    this.tree = tree;
    this.engine = engine;
    this.plies = [tree.root, ...tree.root.end.path];
  }

  /** @param {Tree} tree Whether it still has the main line that is under review. */
  fits(tree) {
    return tree.root.end === this.plies.at(-1);
  }

  stop() {
    this.#isStopped = true;
    for (const client of this.#clients) client.release();
  }

  /**
   * A copy of the game with the review among its notes, or `null` if it was stopped.
   * @param {(share: number) => void} onProgress Each of the two looks at the game is half of it.
   */
  async run(onProgress) {
    /** @type {Finding[]} */
    const findings = [];
    let done = 0;
    /** @param {number[]} depths @param {boolean} second */
    const look = async (depths, second) => {
      const waiting = [...depths];
      const work = async (/** @type {EngineClient} */ client) => {
        for (let depth = waiting.shift(); depth !== undefined && !this.#isStopped; depth = waiting.shift()) {
          findings[depth] = await this.#search(client, depth, second);
          onProgress((done += 0.5 / depths.length));
        }
      };
      await Promise.all(this.#clients.map(work));
      return this.#isStopped ? null : callApi("review", { game: recordOf(this.tree), findings });
    };
    const first = await look([...this.plies.keys()], false);
    const last = first && (await look(first.doubtful, true));
    if (!last || this.#isStopped) return null;
    const { isRecord, clock, origin } = this.tree;
    const tree = Object.assign(treeOf(last.game), { isRecord, clock, origin });
    [tree.root, ...tree.root.end.path].forEach((ply, depth) => (ply.score = findings[depth].score));
    return tree;
  }

  /**
   * @param {EngineClient} client
   * @param {number} depth
   * @param {boolean} second
   * @returns {Promise<Finding>}
   */
  async #search(client, depth, second) {
    const ply = this.plies[depth];
    const final = ply.children.length === 0 && ply.state ? finalScore(ply.state) : null;
    const report =
      final === null ? await client.search(this.engine, this.tree.lineTo(ply), { review: { second } }) : null;
    return report?.lines[0] ?? { score: final ?? 0, moves: [] };
  }
}
