// Puts the page together.

import { loadSite } from "./backend.js";
import { setUpAnnotation } from "./dialogs/annotate.js";
import { setUpImportExport } from "./dialogs/import-export.js";
import { setUpHelp } from "./dialogs/help.js";
import { setUpNewGame } from "./dialogs/new-game.js";
import { typedById } from "./dom.js";
import { playOpponent } from "./game/opponent.js";
import { Store } from "./game/store.js";
import { Tree } from "./game/tree.js";
import { showNotice } from "./notice.js";
import { Analysis } from "./panel/analysis.js";
import { showBoard, takeMoves } from "./panel/board-view.js";
import { setUpControls } from "./panel/controls.js";
import { setUpEditor } from "./panel/editor.js";
import { setUpExplorer } from "./panel/explorer.js";
import { showGameStatus } from "./panel/game-status.js";
import { listMoves } from "./panel/move-list.js";
import { setUpOpponents } from "./panel/opponents.js";
import { setUpPlay } from "./panel/play.js";
import { showPlayers } from "./panel/players.js";
import { setUpReview } from "./panel/review.js";
import { showValues } from "./panel/table-values.js";
import { showThreats } from "./panel/threat.js";
import { SERVICES } from "./services.js";
import { keepInHistory } from "./tab.js";
import { setUpThemes } from "./theme.js";

async function start() {
  setUpThemes();
  const site = await loadSite();
  // The printed address is the board's, but whoever names a tournament has come for its standings.
  if (site.results && !location.hash) return location.replace("results");
  const tree = new Tree({ game: site.games[0].name, rules: {}, fen: null });
  const store = new Store(site, tree, await tree.stateOf(tree.root, SERVICES.ask), SERVICES);
  const standings = typedById("standings", HTMLAnchorElement);
  standings.hidden = !site.results;

  const board = showBoard(store);
  takeMoves(store, board);
  showGameStatus(store, board);
  setUpControls(store, board);
  showPlayers(store);
  playOpponent(store, () => board.timeToSettle);
  setUpPlay(store, board);
  setUpOpponents(store);
  setUpReview(store);
  new Analysis(store, board);
  showValues(store, board);
  setUpExplorer(store);
  showThreats(store, board);
  setUpEditor(store, board);
  listMoves(store);
  setUpNewGame(store);
  setUpImportExport(store);
  setUpAnnotation(store);
  setUpHelp(store);
  store.subscribe(() => {
    const folder = store.tree.origin?.folder;
    standings.hash = folder ? String(new URLSearchParams({ in: folder })) : "";
  });
  await keepInHistory(store);
}

// A page that the browser kept has given up its engines. Its address holds all the rest.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
start().catch(showNotice);
