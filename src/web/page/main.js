// Puts the page together.

import { ask } from "./api.js";
import { Board } from "./board/board.js";
import { Mover } from "./board/mover.js";
import { offerExchange } from "./dialogs/exchange.js";
import { offerHelp } from "./dialogs/help.js";
import { offerNewGame } from "./dialogs/new-game.js";
import { part } from "./dom.js";
import { keepInAddress } from "./game/address.js";
import { Session } from "./game/session.js";
import { Tree } from "./game/tree.js";
import { say } from "./notice.js";
import { Analysis } from "./panel/analysis.js";
import { offerControls } from "./panel/controls.js";
import { Editor } from "./panel/editor.js";
import { listMoves } from "./panel/moves.js";
import { offerPlay } from "./panel/play.js";
import { showPlayers } from "./panel/players.js";
import { showValues } from "./panel/values.js";
import { offerThemes } from "./theme.js";

async function start() {
  offerThemes();
  const site = await ask("site", null);
  // The printed address is the board's, but whoever names a tournament has come for its standings.
  if (site.results && !location.hash) return location.replace("/results");
  const tree = new Tree({ game: site.games[0].name, rules: {}, fen: null });
  const session = new Session(site, tree, await tree.stateOf(tree.root));
  const board = new Board(session.state);
  part("standings").hidden = !site.results;

  // The parts hear of each change in this order. The mover is first, since the others draw on what it has laid.
  const mover = new Mover(session, board);
  offerControls(session, mover);
  showPlayers(session);
  offerPlay(session, board);
  new Analysis(session, board, mover);
  showValues(session, mover);
  new Editor(session, board);
  listMoves(session);
  offerNewGame(session);
  offerExchange(session);
  offerHelp(session);
  await keepInAddress(session);
}

// A page that the browser kept has given up its engines. Its address holds all the rest.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
start().catch(say);
