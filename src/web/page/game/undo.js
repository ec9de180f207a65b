// Each state that a game has been in. None is ever dropped, so whatever was done can be reversed.

/** @import { Ply, Tree } from "./tree.js" */

/** @param {Tree} tree @param {Ply} at Where the player is. */
export function snapshotOf(tree, at) {
  const plies = tree.plies().map((ply) => ({ ply, notes: ply.notes, children: [...ply.children] }));
  return { tags: [...tree.tags], plies, at };
}

/** @typedef {ReturnType<typeof snapshotOf>} Snapshot */

/** @param {Snapshot} snapshot */
const contentsOf = ({ tags, plies }) =>
  JSON.stringify([tags, plies.map(({ ply, notes, children }) => [ply.move, notes, children.length])]);

export class UndoList {
  /** @type {Snapshot[]} */
  #past = [];
  /** The next to be redone is last. @type {Snapshot[]} */
  #future = [];
  /** @type {unknown} */
  #lastAct = null;

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * What had been undone goes into the past, as if the undoing were itself something done.
   * @param {Snapshot} before
   * @param {Snapshot} after
   * @param {unknown} act Changes in a row that give the same one are one step.
   */
  record(before, after, act = null) {
    if (contentsOf(before) === contentsOf(after) || (act !== null && act === this.#lastAct)) return;
    this.#lastAct = act;
    if (this.canRedo) this.#past.push(before, ...this.#future.splice(0).reverse());
    this.#past.push(before);
  }

  /**
   * Says where the player was then, or gives `null` if there is nothing to go to.
   * @param {"undo" | "redo"} direction
   * @param {Tree} tree
   * @param {Ply} at
   */
  travel(direction, tree, at) {
    const [from, to] = direction === "undo" ? [this.#past, this.#future] : [this.#future, this.#past];
    const snapshot = from.pop();
    if (!snapshot) return null;
    to.push(snapshotOf(tree, at));
    this.#lastAct = null;
    tree.tags = [...snapshot.tags];
    for (const { ply, notes, children } of snapshot.plies) Object.assign(ply, notes, { children: [...children] });
    return snapshot.at;
  }
}
