// The page that steps through one game of a tournament. It needs neither the rules nor an engine.

import { menAfter } from "../board/position.js";
import { byId, typedById } from "../dom.js";
import { isForfeit, otherSide, winnerText } from "../format.js";
import { endingOf, treeOf } from "../game/record.js";
import { Store } from "../game/store.js";
import { showNotice } from "../notice.js";
import { showBoard } from "../panel/board-view.js";
import { Graph } from "../panel/graph.js";
import { listMoves } from "../panel/move-list.js";
import { showPlayers } from "../panel/players.js";
import { STEP_KEYS, setUpSteps } from "../panel/steps.js";
import { SERVICES } from "../services.js";
import { setStatus } from "../status.js";
import { setUpThemes } from "../theme.js";
import { rulesText } from "./progress.js";
import { currentQuery, hashOf } from "./query.js";
import { IS_LIVE, readReplays } from "./source.js";

/** Browsers refuse a page that rewrites its address too often. */
const SAVING_DELAY = 400;

/**
 * As much of the next state as the picture needs.
 * @param {State} state
 * @param {Move} last
 * @returns {State}
 */
function stateAfter(state, last) {
  return { ...state, men: menAfter(state.men, last), last, turn: otherSide(state.turn), result: "none", moves: [] };
}

/**
 * A tree in which every ply has its state already, so that nothing is asked of a back end.
 * @param {Replays} replays
 * @param {number} number
 */
function treeIn({ games, starts, moves }, number) {
  const game = games[number];
  if (!game) throw new Error(`the tournament has no game ${number}`);
  const tree = treeOf(game.record);
  let state = (tree.root.state = starts[game.start]);
  tree.root.end.path.forEach((ply, index) => {
    state = ply.state = stateAfter(state, moves[game.moves[index]]);
    ply.isCapture = Boolean(state.last?.captures.length);
  });
  tree.root.end.state = { ...state, result: game.result, reason: game.reason };
  return tree;
}

async function start() {
  const query = currentQuery();
  typedById("standings", HTMLAnchorElement).hash = hashOf({});
  if (!/^[1-9]\d{0,9}$/.test(query.replay ?? "")) throw new Error("this address names no game");
  const number = Number(query.replay);
  const replays = await readReplays(query.in ?? null, number);
  const tree = treeIn(replays, number);
  const [root, end] = await Promise.all([tree.root, tree.root.end].map((ply) => tree.stateOf(ply, SERVICES.ask)));
  const game = { name: root.game, title: rulesText(replays.rules), summary: "", options: [] };
  const store = new Store({ games: [game], engines: [], results: true }, tree, root, SERVICES);
  showBoard(store);
  setUpSteps(store);
  showPlayers(store);
  listMoves(store);
  const graph = new Graph(store);
  let timer = 0;
  store.subscribe(() => {
    graph.draw();
    byId("game-title").textContent = `Round ${tree.tag("Round")} · ${game.title}`;
    document.title = `Game ${number} · Qirkat`;
    const hash = hashOf({ replay: query.replay, at: String(store.ply.depth) });
    typedById("analyse", HTMLAnchorElement).hash = hash;
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState(null, "", hash), SAVING_DELAY);
  });
  addEventListener("keydown", (event) => {
    const control = STEP_KEYS.get(event.key);
    if (!control || event.altKey || event.ctrlKey || event.metaKey) return;
    byId(control).click();
    event.preventDefault();
  });
  byId("analyse").hidden = !IS_LIVE;
  setStatus({
    headline: `Game ${number}: ${winnerText(tree.result ?? "")}`,
    detail: endingOf(tree, tree.result ?? "", end),
  });
  const usual = isForfeit(tree.tag("Reason")) ? tree.root.end : tree.root;
  store.adjust({ mode: "analyse" });
  store.go((query.at && tree.plies()[Number(query.at)]) || usual);
}

setUpThemes();
addEventListener("hashchange", () => location.reload());
start()
  .catch(showNotice)
  .then(() => (document.body.dataset.read = ""));
