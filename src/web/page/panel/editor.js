// Setting up a position. The back end judges it when the player is done.

import { typedById, onClick, byId } from "../dom.js";
import { Tree } from "../game/tree.js";
import { showNotice } from "../notice.js";
import { onBoard } from "./board-view.js";

/** @import { QirkatBoard } from "../board/board.js" */
/** @import { Store } from "../game/store.js" */

/** @param {Store} store @param {QirkatBoard} board */
export function setUpEditor(store, board) {
  const [turn, game] = ["turn", "game"].map((name) => typedById(`editor-${name}`, HTMLSelectElement));
  game.append(...store.site.games.map(({ name, title }) => new Option(title, name)));
  /** @param {Partial<State>} change */
  const amend = (change) => store.draft && store.setUp({ ...store.draft, ...change });
  /** @param {(start: State, draft: State) => State} choose It is not asked if the player has moved on. */
  const withStart = async (choose) => {
    const [{ tree }, wanted] = [store, game.value];
    const start = await store.ask("state", { game: wanted, rules: {}, fen: null, moves: [] });
    if (store.draft && store.tree === tree && game.value === wanted) store.setUp(choose(start, store.draft));
  };

  onClick("edit", () => store.draft ?? store.setUp(store.state));
  onClick("editor-cancel", () => {
    store.setUp(null);
    byId("edit").focus({ preventScroll: true });
  });
  onClick("editor-clear", () => amend({ men: [], turn: "white" }));
  onClick("editor-start", () => withStart((start) => start).catch(showNotice));
  turn.addEventListener("change", () => amend({ turn: turn.value === "black" ? "black" : "white" }));
  // The men stay if the board does.
  game.addEventListener("change", () =>
    withStart((start, { points, men, turn }) =>
      start.points.length === points.length ? { ...start, men, turn } : start,
    ).catch(showNotice),
  );
  for (const mode of /** @type {const} */ (["play", "analyse"])) {
    onClick(`editor-${mode}`, () => {
      const tree = new Tree(store.setup);
      store
        .open({ tree, ply: tree.root, settings: { mode } })
        .then(() => byId("status").focus({ preventScroll: true }), showNotice);
    });
  }

  onBoard(board, "edit", ({ from, to }) => {
    const men = store.draft?.men ?? [];
    const sideOn = (/** @type {Point | null} */ wanted) => men.find(({ point }) => point === wanted)?.side;
    const brush = typedById("white-brush", HTMLInputElement).checked ? "white" : "black";
    const isErased = typedById("eraser", HTMLInputElement).checked || sideOn(to) === brush;
    const side = from ? sideOn(from) : isErased ? undefined : brush;
    amend({
      men: [...men.filter(({ point }) => point !== from && point !== to), ...(to && side ? [{ point: to, side }] : [])],
    });
  });

  let shownGame = "";
  store.subscribe(() => {
    const { draft } = store;
    // A game that has been chosen and is still on its way stays in the menu.
    if (draft && draft.game !== shownGame) game.value = draft.game;
    shownGame = draft?.game ?? "";
    turn.value = draft?.turn ?? "white";
    byId("editor-fen").textContent = draft?.fen ?? "";
  });
}
