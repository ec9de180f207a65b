// Says what is played and how far it has come, for one tournament or for those in a folder.

import { html } from "../dom.js";
import { card, counted, figure, inOrderOf, table } from "./parts.js";
import { link } from "./query.js";
import { IS_LIVE } from "./source.js";

/** @param {RulesInWords | null} rules */
export const rulesText = (rules) => (rules ? [rules.title, ...rules.changes].join(" · ") : "");

/** @param {Progress} progress */
export const doneText = ({ done, planned }) =>
  planned === null ? counted(done, "game") : `${figure(done)} of ${counted(planned, "game")}`;

/** @param {Progress} progress */
export function stateText({ done, planned, is_running, is_decided, problem }) {
  if (problem) return "Damaged";
  if (is_running) return IS_LIVE ? "Running" : "Still being played";
  if (is_decided) return "Decided";
  if (planned === null) return "Not running";
  return done >= planned ? "Finished" : "Stopped early";
}

/**
 * @param {Overview} latest
 * @param {Overview} shown
 */
export function folderView(latest, shown) {
  /** @type {import("./parts.js").Column<Progress>[]} */
  const columns = [
    ["Folder", ({ name }) => link({ in: name }, html("bdi", {}, name)), "name"],
    ["Done", doneText, "words"],
    ["State", stateText, "words"],
  ];
  const rows = inOrderOf(latest.below, shown.below);
  return [
    card(
      "Tournaments",
      table("tournaments", columns, rows, (row) => row.problem ?? rulesText(row.rules)),
    ),
  ];
}
