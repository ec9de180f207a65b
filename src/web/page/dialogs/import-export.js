// Imports and exports positions and games.

import { MAX_REQUEST_BYTES, callApi } from "../backend.js";
import { button, typedById, html, onClick, onSubmit, byId } from "../dom.js";
import { addressOf } from "../game/address.js";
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
    link.value = new URL(addressOf(session), location.href).href;
    fen.value = session.state.fen;
    pgn.value = await callApi("write-pgn", recordOf(session));
    byId("pgn-games").replaceChildren();
  });

  /** @param {AnnotatedGame} record */
  const openRecord = async (record) => {
    await session.open(Tree.of(record), { mode: "analyse" });
    dialog.close();
    if (record.warning) showNotice(record.warning);
  };
  const readPgn = async () => {
    byId("pgn-games").replaceChildren();
    const { games, errors } = await callApi("read-pgn", {
      text: pgn.value,
      line: { ...session.tree.setup, moves: [] },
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
    html("a", { href, download: `${session.state.game}.pgn` }).click();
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
 * A FEN does not name its game. It is taken for this one, or failing that for one with another board that it fits.
 * @param {Session} session
 * @param {string} fen
 */
async function openFen(session, fen) {
  const ranksOf = (/** @type {string} */ text) => text.split("/").length;
  let setup = { ...session.tree.setup, fen };
  for (const { name } of ranksOf(fen) === ranksOf(session.state.fen) ? [] : session.site.games) {
    const start = await callApi("state", { game: name, rules: {}, fen: null, moves: [] });
    if (ranksOf(start.fen) !== ranksOf(fen)) continue;
    setup = { game: name, rules: {}, fen };
    break;
  }
  await session.open(new Tree(setup), { mode: "analyse" });
}

/**
 * The line that the player is in, to its end.
 * @param {Session} session
 * @returns {AnnotatedGame}
 */
function recordOf({ tree, ply: { end } }) {
  return {
    line: tree.lineTo(end),
    tags: tree.tags.filter(([name]) => end.result !== null || !["Termination", "Reason"].includes(name)),
    comments: end.path.map(({ comment }) => comment),
    scores: [],
    result: end.result,
  };
}

/** @param {AnnotatedGame} record */
function titleOf({ tags, line, result }) {
  const name = (/** @type {string} */ side) => tags.find(([tag]) => tag === side)?.[1] ?? side;
  return `${name("White")} – ${name("Black")}, ${resultText(result ?? "unfinished")}, ${line.moves.length} plies`;
}
