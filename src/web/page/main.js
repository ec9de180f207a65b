// Puts the page together.

import { loadSite } from "./backend.js";
import { Board } from "./board/board.js";
import { MoveInput } from "./board/move-input.js";
import { setUpAnnotation } from "./dialogs/annotate.js";
import { setUpImportExport } from "./dialogs/import-export.js";
import { setUpHelp } from "./dialogs/help.js";
import { setUpNewGame } from "./dialogs/new-game.js";
import { typedById } from "./dom.js";
import { keepInAddress } from "./game/address.js";
import { Session } from "./game/session.js";
import { Tree } from "./game/tree.js";
import { showNotice } from "./notice.js";
import { Analysis } from "./panel/analysis.js";
import { setUpControls } from "./panel/controls.js";
import { Editor } from "./panel/editor.js";
import { setUpEndings } from "./panel/endings.js";
import { statusOf } from "./panel/game-status.js";
import { listMoves } from "./panel/move-list.js";
import { setUpOpponents } from "./panel/opponents.js";
import { setUpPlay } from "./panel/play.js";
import { showPlayers } from "./panel/players.js";
import { setUpReview } from "./panel/review.js";
import { showValues } from "./panel/table-values.js";
import { setStatus } from "./status.js";
import { setUpThemes } from "./theme.js";

async function start() {
  setUpThemes();
  const site = await loadSite();
  // The printed address is the board's, but whoever names a tournament has come for its standings.
  if (site.results && !location.hash) return location.replace("results");
  const tree = new Tree({ game: site.games[0].name, rules: {}, fen: null });
  const session = new Session(site, tree, await tree.stateOf(tree.root));
  const board = new Board(session.state);
  const standings = typedById("standings", HTMLAnchorElement);
  standings.hidden = !site.results;

  // The parts are notified in this order. The move input is first, since the others draw on the board that it draws.
  const moveInput = new MoveInput(session, board, (input) => setStatus(statusOf(session, input)));
  setUpControls(session, moveInput);
  showPlayers(session);
  setUpPlay(session, board, moveInput);
  setUpOpponents(session);
  setUpEndings(session);
  setUpReview(session);
  new Analysis(session, board, moveInput);
  showValues(session, moveInput);
  new Editor(session, board);
  listMoves(session);
  setUpNewGame(session);
  setUpImportExport(session);
  setUpAnnotation(session);
  setUpHelp(session);
  session.subscribe(() => {
    const folder = session.tree.origin?.folder;
    standings.hash = folder ? String(new URLSearchParams({ in: folder })) : "";
  });
  await keepInAddress(session);
}

// A page that the browser kept has given up its engines. Its address holds all the rest.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
start().catch(showNotice);
