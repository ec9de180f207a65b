// Imports and exports positions and games.

import { MAX_REQUEST_BYTES } from "../backend.js";
import { button, typedById, html, onClick, onSubmit, byId } from "../dom.js";
import { addressOf, leftOutOfAddress } from "../game/address.js";
import { recordOf, treeOf } from "../game/record.js";
import { Tree } from "../game/tree.js";
import { resultText, sentence } from "../format.js";
import { showNotice } from "../notice.js";
import { Dialog } from "./dialog.js";

/** @import { Store, Visit } from "../game/store.js" */

/** Text with no game in it is read as a position if it looks like one. In the FEN box it only must not look like a game. */
const LIKE_POSITION = /^[^[{;]*(\w\/\w+\/\w|startpos)/i;
const LIKE_GAME = /[[{]|\d\./;

/** @param {Store} store */
export function setUpImportExport(store) {
  const [link, file] = ["link", "pgn-file"].map((id) => typedById(id, HTMLInputElement));
  const [fen, pgn] = ["fen", "pgn"].map((id) => typedById(id, HTMLTextAreaElement));
  const encoding = typedById("pgn-encoding", HTMLSelectElement);
  const dialog = new Dialog("exchange-dialog", "exchange", async () => {
    const editing = store.draft !== null;
    const tree = editing ? new Tree(store.setup) : store.tree;
    const leftOut = leftOutOfAddress(tree);
    link.value = new URL(
      addressOf({ tree, ply: editing ? tree.root : store.target, settings: store.settings }),
      location.href,
    ).href;
    byId("link-note").textContent =
      leftOut && `A link leaves out this game's ${leftOut}. To keep a game whole, use its PGN.`;
    fen.value = (store.draft ?? store.state).fen;
    // A position that is still being set up may not be legal yet, and then has no PGN.
    pgn.value = await store.ask("write-pgn", recordOf(tree)).catch((error) => (editing ? "" : Promise.reject(error)));
    byId("pgn-games").replaceChildren();
    encoding.hidden = true;
  });
  for (const field of [fen, pgn]) field.addEventListener("input", () => (dialog.hasUnsavedText = true));

  /** @param {AnnotatedGame} record */
  const openRecord = async (record) => {
    const tree = treeOf(record);
    // A position that came as a tag is nobody's game yet.
    tree.isRecord = tree.hasPlayers || tree.root.end.parent !== null || tree.result !== null;
    const isOpen = await store.open({ tree, ply: tree.root, settings: { mode: "analyse" } });
    dialog.close();
    if (isOpen && record.warning) showNotice(record.warning);
  };
  /** Either box takes a position or games. @param {HTMLTextAreaElement} box */
  const load = async (box) => {
    byId("pgn-games").replaceChildren();
    const request = { text: box.value, line: { ...store.setup, moves: [] } };
    const { games, errors } = await store.ask("read-pgn", request);
    if (games.length === 0 && (LIKE_POSITION.test(box.value) || (box === fen && !LIKE_GAME.test(box.value)))) {
      await store.open(store.ask("read-fen", request).then(visitOf));
      return dialog.close();
    }
    if (games.length === 1 && errors.length === 0) return openRecord(games[0]);
    const choices = games.map((game) => button(titleOf(game), () => dialog.attempt(() => openRecord(game))));
    byId("pgn-games").replaceChildren(...choices.map((choice) => html("li", {}, choice)));
    choices[0]?.focus();
    if (errors.length > 0)
      dialog.tell(sentence(errors[0]) + (errors.length > 1 ? ` ${errors.length} games are bad.` : ""));
  };

  onSubmit("fen-form", () => dialog.attempt(() => load(fen)));
  onSubmit("pgn-form", () => dialog.attempt(() => load(pgn)));
  fen.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    fen.form?.requestSubmit();
  });

  /** @type {File | undefined} */
  let chosen;
  const readFile = async () => {
    if (!chosen) return;
    if (chosen.size > MAX_REQUEST_BYTES) throw new Error("that file is over 1 MiB, the most that the board reads");
    pgn.value = await readText(chosen, encoding.value);
    const line = pgn.value.split("\n").findIndex((text) => text.includes("\ufffd")) + 1;
    if (line > 0) encoding.hidden = false;
    if (line > 0)
      throw new Error(`${chosen.name}, line ${line}: the text is not in ${encoding.value}. Choose the file's encoding`);
    await load(pgn);
  };
  onClick("pgn-open", () => file.click());
  file.addEventListener("change", () => {
    [chosen] = file.files ?? [];
    [file.value, encoding.selectedIndex] = ["", 0];
    dialog.attempt(readFile);
  });
  encoding.addEventListener("change", () => dialog.attempt(readFile));
  onClick("pgn-save", () => {
    const href = URL.createObjectURL(new Blob([pgn.value], { type: "application/x-chess-pgn" }));
    html("a", { href, download: `${store.game?.name}.pgn` }).click();
    URL.revokeObjectURL(href);
  });
  for (const field of [link, fen, pgn]) {
    const copy = onClick(`${field.id}-copy`, () =>
      dialog.attempt(async () => {
        await navigator.clipboard.writeText(field.value);
        copy.textContent = "Copied";
        setTimeout(() => (copy.textContent = "Copy"), 1200);
      }),
    );
  }
}

/**
 * Unlike `file.text()`, a `FileReader` heeds a byte-order mark, as the command line does.
 * @param {File} file
 * @param {string} encoding
 * @returns {Promise<string>}
 */
function readText(file, encoding) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(String(reader.result)));
    reader.addEventListener("error", () => reject(reader.error));
    reader.readAsText(file, encoding);
  });
}

/** @param {Line} line @returns {Visit} */
function visitOf(line) {
  const tree = new Tree(line);
  return { tree, ply: line.moves.reduce((ply, move) => ply.add(move), tree.root), settings: { mode: "analyse" } };
}

/** @param {AnnotatedGame} record */
function titleOf({ tags, line, result }) {
  const name = (/** @type {string} */ side) => tags.find(([tag]) => tag === side)?.[1] ?? side;
  return `${name("White")} – ${name("Black")}, ${resultText(result ?? "unfinished")}, ${line.moves.length} plies`;
}
