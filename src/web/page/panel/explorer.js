// The opening explorer: the book's moves in the position that is being analysed.

import { button, byId, html, onClick, typedById } from "../dom.js";
import { moveText, scoreText } from "../format.js";
import { coachDrill, lookUp, sendBook } from "../game/book.js";
import { follow } from "../game/follow.js";
import { showNotice } from "../notice.js";

/** @import { Store } from "../game/store.js" */

const COUNT = new Intl.NumberFormat("en");
/** @type {Partial<Record<BookMove["mark"], [sign: string, meaning: string]>>} */
const MARKS = {
  good: ["!", "The book's author recommends it"],
  bad: ["?", "The book's author warns of it"],
  prepared: ["prepared", "The book does not play it, but knows the answer to it"],
  proved: ["wins", "A proof wins with it"],
};

/** @param {Store} store */
export function setUpExplorer(store) {
  const [table, file, drill] = [
    byId("book-moves"),
    ...["book-file", "drill"].map((id) => typedById(id, HTMLInputElement)),
  ];
  const toggle = onClick("book", () => store.adjust({ explorer: !store.settings.explorer }));
  drill.addEventListener("change", () => store.adjust({ drill: drill.checked }));
  for (const side of /** @type {const} */ (["white", "black"])) {
    const start = () => store.playOn(store.ply, side, { drill: true, opponent: store.settings.opponent ?? 0 });
    onClick(`drill-${side}`, () => start().catch(showNotice));
  }
  /** @type {Store["book"]} */
  let latest = null;
  onClick("book-open", () => file.click());
  file.addEventListener("change", async () => {
    const [chosen] = file.files ?? [];
    file.value = "";
    if (!chosen) return;
    const book = (latest = { id: `${performance.timeOrigin + performance.now()}`, file: chosen });
    try {
      await sendBook(store, book);
      if (book === latest) store.useBook(book);
    } catch (error) {
      if (book === latest) showNotice(error);
    }
  });
  coachDrill(store);
  store.subscribe(() => {
    drill.checked = store.settings.drill;
    drill.disabled = store.settings.opponent === null;
    toggle.ariaExpanded = String(store.settings.explorer);
    byId("book-page").hidden = !store.settings.explorer;
  });

  const shownAt = () => store.isIn("analyse") && store.settings.explorer && store.ply;
  follow(
    store,
    () => [shownAt(), store.book, store.isOffline],
    async (isWanted) => {
      const { ply, state } = store;
      // The old rows keep their room for the moment, so that the panel does not jump at each move.
      table.style.visibility = "hidden";
      if (!shownAt()) return;
      const failed = (/** @type {Error} */ { message }) => ({ name: null, problem: message, moves: [] });
      const { name, problem, moves } = await lookUp(store, ply).catch(failed);
      if (!isWanted()) return;
      const rows =
        state.result === "none" ? moves.map((one) => rowOf(one, state, (move) => store.explore(ply, [move]))) : [];
      byId("book-name").textContent = name ?? (problem ? "" : "None for these rules");
      byId("book-note").textContent = problem ?? (name && rows.length === 0 ? "The book has no move here." : "");
      byId("book-drills").hidden = rows.length === 0;
      table.querySelector("tbody")?.replaceChildren(...rows);
      table.hidden = rows.length === 0;
      table.style.visibility = "";
    },
  );
}

/** Results and scores are from White's side, like all on the page. @param {BookMove} one @param {State} state @param {(move: string) => void} play */
function rowOf({ move, mirror, games, wins, draws, losses, score, depth, mark }, state, play) {
  const isWhites = state.turn === "white";
  const control = (/** @type {string} */ name) => {
    const isCapture = Boolean(state.moves.find((legal) => legal.move === name)?.captures.length);
    return button(moveText(name, isCapture, state), () => play(name));
  };
  const [sign, title = null] = MARKS[mark] ?? [];
  const shares = Object.entries({ white: isWhites ? wins : losses, drawn: draws, black: isWhites ? losses : wins });
  const parts = shares
    .filter(([, count]) => count > 0)
    .map(([kind, count]) => {
      const part = html("span", { class: kind }, `${Math.round((100 * count) / (wins + draws + losses))}%`);
      part.style.flexGrow = String(count);
      return part;
    });
  const words = `White won ${shares[0][1]}, ${draws} drawn, Black won ${shares[2][1]}`;
  return html(
    "tr",
    {},
    html(
      "th",
      { scope: "row" },
      control(move),
      mirror ? control(mirror) : "",
      sign ? html("small", { title }, sign) : "",
    ),
    html("td", {}, games > 0 ? COUNT.format(games) : ""),
    html(
      "td",
      {},
      parts.length > 0
        ? html("div", { class: "shares", role: "img", "aria-label": words, title: words }, ...parts)
        : "",
    ),
    html(
      "td",
      {},
      score === null ? "" : scoreText(isWhites ? score : -score),
      depth ? html("small", { title: "Depth" }, `/${depth}`) : "",
    ),
  );
}
