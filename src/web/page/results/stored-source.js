// The same as `source.js`, from the files of `arena report --site`.

import { html } from "../dom.js";

const GAMES_IN_A_FILE = 100;

export const IS_LIVE = false;

/** @returns {Promise<Overview>} */
export const readOverview = () => read("overview", "this site's file of standings is missing");

/**
 * @param {string | null} _folder A site has one tournament.
 * @param {number} number
 * @returns {Promise<Replays>}
 */
export const readReplays = (_folder, number) =>
  read(`games-${Math.floor((number - 1) / GAMES_IN_A_FILE)}`, `the tournament has no game ${number}`);

/**
 * Each file is a script that hands over its JSON, since a page at a `file:` address can load nothing else.
 * @param {string} name
 * @param {string} complaint For when there is no such file.
 */
async function read(name, complaint) {
  const script = document.head.appendChild(html("script", { src: `qirkat-data/${name}.js` }));
  await new Promise((resolve) => ["load", "error"].forEach((kind) => script.addEventListener(kind, resolve)));
  script.remove();
  if (!script.dataset.json) throw new Error(complaint);
  const contents = JSON.parse(script.dataset.json);
  if (contents.version !== 1) throw new Error("this site's files are of two versions of Qirkat; write it again");
  return contents;
}
