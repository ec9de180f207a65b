// Searches each position of a game, has the back end judge its moves, and merges its verdicts into the game.

import { finalScore } from "../format.js";
import { FAULTS, GLYPHS, faultOf } from "./annotations.js";
import { follow } from "./follow.js";
import { mergeRecord, recordOf } from "./record.js";

/** @import { ReviewRun } from "./state.js" */
/** @import { Store } from "./store.js" */
/** @import { Ply, Tree } from "./tree.js" */

const SEARCHERS = 2;

/** @param {Store} store @param {(share: number) => void} onProgress */
export function runReviews(store, onProgress) {
  const clients = Array.from({ length: SEARCHERS }, store.services.newEngine);
  follow(
    store,
    () => [store.review],
    async (isWanted) => {
      for (const client of clients) client.release();
      try {
        if (store.review) await review(store, store.review, clients, onProgress);
      } catch (error) {
        if (!isWanted()) return;
        store.stopReview();
        store.services.notices.fault(error, () => store.startReview());
      }
    },
  );
}

/**
 * @param {Store} store
 * @param {ReviewRun} run
 * @param {ReturnType<Store["services"]["newEngine"]>[]} clients
 * @param {(share: number) => void} onProgress Each of the two looks at the game is half of it.
 */
async function review(store, run, clients, onProgress) {
  const { tree } = store;
  const plies = [tree.root, ...run.end.path];
  const final = finalScore(await tree.stateOf(run.end, store.ask));
  /** @type {Finding[]} */
  const findings = [];
  let done = 0;
  /** Says whether the review is still wanted. @param {number[]} depths @param {boolean} second */
  const look = async (depths, second) => {
    const waiting = [...depths];
    const work = async (/** @type {(typeof clients)[number]} */ client) => {
      for (let depth = waiting.shift(); depth !== undefined && store.review === run; depth = waiting.shift()) {
        const isOver = depth === run.end.depth && final !== null;
        const report = isOver
          ? null
          : await client.search(store.ourEngine, tree.lineTo(plies[depth]), { review: { second } });
        findings[depth] = report?.lines[0] ?? { score: (isOver && final) || 0, moves: [] };
        if (store.review === run) onProgress((done += 0.5 / depths.length));
      }
    };
    await Promise.all(clients.map(work));
    return store.review === run;
  };
  const judge = () => store.ask("review", { game: recordOf(tree), findings });
  if (!(await look([...plies.keys()], false)) || !(await look((await judge()).doubtful, true))) return;

  // If the player writes something while the verdicts are on their way, they are asked for again.
  while (store.review === run) {
    const { revision } = store;
    const { game } = await judge();
    store.finishReview(run, revision, () => {
      mergeRecord(tree, game);
      plies.forEach((ply, depth) => (ply.score = findings[depth].score));
      const fault = decidingPly(tree) ?? gravestFault(tree, store.ownSide);
      if (!fault) store.services.notices.news("The review finds no fault in this game");
      return fault ?? run.end;
    });
  }
}

/** @param {Tree} tree */
export function decidingPly(tree) {
  const named = tree.tag("DecidingMove")?.replace("...", "…");
  return tree.root.end.path.find(({ depth, move }) => `${tree.numberAt(depth)} ${move}` === named);
}

/**
 * For a game that no move decided: the last of the worst faults, by choice one of the person or else of the loser.
 * @param {Tree} tree
 * @param {Side | null} ownSide
 */
function gravestFault(tree, ownSide) {
  const side = ownSide ?? { "1-0": "black", "0-1": "white" }[tree.result ?? ""];
  const worstOf = (/** @type {Ply[]} */ plies) =>
    FAULTS.map((glyph) => plies.findLast((ply) => faultOf(ply) === GLYPHS.get(glyph)?.[1])).findLast(Boolean);
  const { path } = tree.root.end;
  return worstOf(path.filter(({ depth }) => tree.turnAt(depth).mover === side)) ?? worstOf(path);
}
