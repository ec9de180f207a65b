// Imports and exports positions and games.

import { MAX_REQUEST_BYTES, callApi } from "../backend.js";
import { button, typedById, html, onClick, onSubmit, byId } from "../dom.js";
import { addressOf, leftOutOfAddress } from "../game/address.js";
import { recordOf, treeOf } from "../game/record.js";
import { Tree } from "../game/tree.js";
import { resultText, sentence } from "../format.js";
import { showNotice } from "../notice.js";
import { Dialog } from "./dialog.js";

/** @import { Session } from "../game/session.js" */

/** @param {Session} session */
export function setUpImportExport(session) {
  const [link, fen, file] = ["link", "fen", "pgn-file"].map((id) => typedById(id, HTMLInputElement));
  const pgn = typedById("pgn", HTMLTextAreaElement);
  const dialog = new Dialog("exchange-dialog", "exchange", async () => {
    const { editing } = session.settings;
    const tree = editing ? new Tree(session.setup) : session.tree;
    const leftOut = leftOutOfAddress(tree);
    link.value = new URL(
      addressOf({ tree, ply: editing ? tree.root : session.ply, settings: session.settings }),
      location.href,
    ).href;
    byId("link-note").textContent =
      leftOut && `A link leaves out this game's ${leftOut}. To keep a game whole, use its PGN.`;
    fen.value = (editing && tree.setup.fen) || session.state.fen;
    // A position that is still being set up may not be legal yet, and then has no PGN.
    pgn.value = await callApi("write-pgn", recordOf(tree)).catch((error) => (editing ? "" : Promise.reject(error)));
    byId("pgn-games").replaceChildren();
  });

  /** @param {AnnotatedGame} record */
  const openRecord = async (record) => {
    await session.open(treeOf(record), { mode: "analyse" });
    dialog.close();
    if (record.warning) showNotice(record.warning);
  };
  const readPgn = async () => {
    byId("pgn-games").replaceChildren();
    const { games, errors } = await callApi("read-pgn", {
      text: pgn.value,
      line: { ...session.setup, moves: [] },
    });
    if (games.length === 1 && errors.length === 0) return openRecord(games[0]);
    const choices = games.map((game) => button(titleOf(game), () => dialog.attempt(() => openRecord(game))));
    byId("pgn-games").replaceChildren(...choices.map((choice) => html("li", {}, choice)));
    choices[0]?.focus();
    if (errors.length > 0)
      dialog.tell(sentence(errors[0]) + (errors.length > 1 ? ` ${errors.length} games are bad.` : ""));
  };

  onSubmit("fen-form", () => dialog.attempt(() => openFen(session, fen.value.trim()).then(() => dialog.close())));
  onSubmit("pgn-form", () => dialog.attempt(readPgn));
  onClick("pgn-open", () => file.click());
  file.addEventListener("change", () =>
    dialog.attempt(async () => {
      const [chosen] = file.files ?? [];
      file.value = "";
      if (!chosen) return;
      if (chosen.size > MAX_REQUEST_BYTES) throw new Error("that file is over 1 MiB, the most that the board reads");
      pgn.value = await readText(chosen);
      await readPgn();
    }),
  );
  onClick("pgn-save", () => {
    const href = URL.createObjectURL(new Blob([pgn.value], { type: "application/x-chess-pgn" }));
    html("a", { href, download: `${session.game?.name}.pgn` }).click();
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
 * @returns {Promise<string>}
 */
function readText(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(String(reader.result)));
    reader.addEventListener("error", () => reject(reader.error));
    reader.readAsText(file);
  });
}

/**
 * @param {Session} session
 * @param {string} text A FEN in any wrapping, perhaps with moves.
 */
async function openFen(session, text) {
  const line = await callApi("read-fen", { text, line: { ...session.setup, moves: [] } });
  const tree = new Tree(line);
  await session.open(
    tree,
    { mode: "analyse" },
    line.moves.reduce((ply, move) => ply.add(move), tree.root),
  );
}

/** @param {AnnotatedGame} record */
function titleOf({ tags, line, result }) {
  const name = (/** @type {string} */ side) => tags.find(([tag]) => tag === side)?.[1] ?? side;
  return `${name("White")} – ${name("Black")}, ${resultText(result ?? "unfinished")}, ${line.moves.length} plies`;
}
