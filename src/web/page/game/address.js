// Keeps the game in the address. Tags, comments and scores go in the history entry, which also outlasts a reload.

import { callApi } from "../backend.js";
import { showNotice } from "../notice.js";
import { MAX_LINES, MAX_LEVEL, DEFAULT_SETTINGS } from "./session.js";
import { Ply, Tree } from "./tree.js";

/** @import { Session, Settings } from "./session.js" */

const VERSION = "1";
/** Browsers refuse a page that rewrites its address more often than about this. */
const BURST = { saves: 25, milliseconds: 10_000 };

/** @param {Session} session */
export async function keepInAddress(session) {
  let allowance = BURST.saves;
  let isStale = false;
  const save = () => {
    isStale = allowance < 1;
    if (isStale) return;
    allowance -= 1;
    history.replaceState(notesOf(session.tree), "", addressOf(session));
  };
  setInterval(() => {
    allowance = Math.min(allowance + 1, BURST.saves);
    if (isStale) save();
  }, BURST.milliseconds / BURST.saves);

  let isUnreadable = false;
  const restore = async () => {
    isStale = isUnreadable = false;
    try {
      await open(session, new URLSearchParams(location.hash.slice(1)));
    } catch (error) {
      isUnreadable = true;
      session.notify("restored");
      showNotice(`This address holds no game: ${error instanceof Error ? error.message : error}`);
    }
  };
  session.subscribe((change) => {
    if (change === "restored") return;
    // Back then leads to the game before, or to the address that needs mending.
    if (change === "opened" || isUnreadable) history.pushState(notesOf(session.tree), "", addressOf(session));
    else save();
    isUnreadable = false;
  });
  addEventListener("popstate", restore);
  await restore();
}

/** @param {Session} session */
export function addressOf({ tree, ply, settings }) {
  const { game, rules, fen } = tree.setup;
  const words = [...tree.written()].slice(1).map((item) => (item instanceof Ply ? item.move : item));
  const fields = {
    v: VERSION,
    game,
    ...rules,
    fen,
    mode: settings.mode === "play" ? null : settings.mode,
    versus: settings.opponent === 0 ? null : (settings.opponent ?? "person"),
    side: settings.side === "white" ? null : settings.side,
    level: settings.opponent === null ? null : settings.level,
    analyst: settings.analyst || null,
    lines: settings.lines === DEFAULT_SETTINGS.lines ? null : settings.lines,
    flipped: settings.flipped ? 1 : null,
    at: ply === tree.root.end ? null : tree.plies().indexOf(ply),
    moves: words.join("-").replace(/-?([()])-?/g, "$1") || null,
  };
  const given = Object.entries(fields).filter(([, value]) => value !== null);
  const escape = (/** @type {unknown} */ value) => encodeURIComponent(String(value)).replaceAll("%2F", "/");
  return `#${given.map(([name, value]) => `${name}=${escape(value).replaceAll("%20", "+")}`).join("&")}`;
}

/** @param {Tree} tree */
function notesOf(tree) {
  return { tags: tree.tags, plies: tree.plies().map(({ comment, score, result }) => ({ comment, score, result })) };
}

/**
 * @param {Session} session
 * @param {URLSearchParams} fields
 */
async function open(session, fields) {
  if ((fields.get("v") ?? VERSION) !== VERSION) throw new Error("it was made by another version of Qirkat");
  if (fields.has("replay")) {
    const tree = Tree.of(await callApi("replay", numberBelow(2 ** 32, fields.get("replay")) ?? 0));
    return session.open(tree, { ...DEFAULT_SETTINGS, mode: "analyse" }, tree.root, "restored");
  }
  // The names of rule options begin with a capital, and no other field's does.
  const rules = Object.fromEntries([...fields].filter(([name]) => /^[A-Z]/.test(name)));
  const tree = new Tree({ game: fields.get("game") ?? session.site.games[0].name, rules, fen: fields.get("fen") });
  addMoves(tree, fields.get("moves") ?? "");
  const plies = tree.plies();
  /** @type {ReturnType<typeof notesOf> | null} */
  const notes = history.state;
  tree.tags = notes?.tags ?? [];
  plies.forEach((ply, index) => Object.assign(ply, notes?.plies[index]));
  const ply = plies[numberBelow(plies.length, fields.get("at")) ?? -1] ?? tree.root.end;
  return session.open(tree, settingsIn(fields, session.site), ply, "restored");
}

/**
 * @param {Tree} tree
 * @param {string} text
 */
function addMoves(tree, text) {
  let ply = tree.root;
  /** @type {Ply[]} */
  const interrupted = [];
  for (const word of text.match(/[()]|[^-(),\s]+/g) ?? []) {
    if (word === "(") interrupted.push(ply);
    const next = word === "(" ? ply.parent : word === ")" ? interrupted.pop() : ply.after(word);
    if (!next) throw new Error("a bracket is out of place");
    ply = next;
  }
}

/**
 * @param {URLSearchParams} fields
 * @param {Site} site
 * @returns {Partial<Settings>}
 */
function settingsIn(fields, site) {
  const versus = fields.get("versus");
  return {
    mode: fields.get("mode") === "analyse" ? "analyse" : "play",
    opponent: versus === "person" ? null : (numberBelow(site.engines.length, versus) ?? 0),
    side: fields.get("side") === "black" ? "black" : "white",
    level: numberBelow(MAX_LEVEL + 1, fields.get("level")) ?? DEFAULT_SETTINGS.level,
    analyst: numberBelow(site.engines.length, fields.get("analyst")) ?? 0,
    lines: numberBelow(MAX_LINES + 1, fields.get("lines")) ?? DEFAULT_SETTINGS.lines,
    flipped: fields.get("flipped") === "1",
  };
}

/**
 * @param {number} limit
 * @param {string | null} text
 */
function numberBelow(limit, text) {
  return /^\d+$/.test(text ?? "") && Number(text) < limit ? Number(text) : null;
}
