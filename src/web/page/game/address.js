// Keeps the game in the address. The rest, such as comments, goes in the history entry, which also outlasts a reload.

import { callApi } from "../backend.js";
import { isForfeit } from "../format.js";
import { showNews, showNotice } from "../notice.js";
import { setClock } from "./clock.js";
import { treeOf } from "./record.js";
import { MAX_LINES, MAX_LEVEL, MIN_LEVEL, DEFAULT_SETTINGS } from "./session.js";
import { Ply, Tree } from "./tree.js";

/** @import { Session, Settings } from "./session.js" */

const VERSION = "1";
/** Browsers refuse a page that rewrites its address more often than about this. */
const BURST = { saves: 25, milliseconds: 10_000 };

/** The tags that have a field. */
const TAG_FIELDS = { White: "white", Black: "black", Reason: "reason" };
const LONGEST_CLOCK = 86_400;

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
  addEventListener("beforeunload", () => session.tree.clock && !isUnreadable && save());
  await restore();
}

/** What a copy of the address would not hold of a game, in words. @param {Tree} tree */
export function leftOutOfAddress(tree) {
  const plies = tree.plies();
  // The address names a tournament's game, which brings these back.
  const { comments = [], tags = [] } = tree.origin?.record ?? {};
  const hasField = (/** @type {string} */ name) => /^(white|black|reason|termination|timecontrol)$/i.test(name);
  const kinds = {
    comments: plies.some(({ comment, preface, depth }) => (comment && comment !== comments[depth - 1]) || preface),
    "marks on moves": plies.some(({ glyphs }) => glyphs.length > 0),
    "tags such as the date": tree.tags.some(([name]) => !hasField(name) && !tags.some(([known]) => known === name)),
    "time left on the clocks": tree.clock !== null && plies.length > 1,
  };
  return new Intl.ListFormat("en-GB").format(Object.entries(kinds).flatMap(([kind, isThere]) => (isThere ? kind : [])));
}

/** @param {Pick<Session, "tree" | "ply" | "settings">} session */
export function addressOf({ tree, ply, settings }) {
  // The settings name the players of a game that is still being played.
  const tagFields = tree.isRecord || tree.result ? Object.entries(TAG_FIELDS) : [];
  const { game, rules, fen } = tree.setup;
  const words = [...tree.written()].slice(1).map((item) => (item instanceof Ply ? item.move : item));
  const fields = {
    v: VERSION,
    in: tree.origin?.folder ?? null,
    replay: tree.origin?.number ?? null,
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
    clock: tree.clock && tree.clock.base / 1000,
    increment: (tree.clock?.increment ?? 0) / 1000 || null,
    ...Object.fromEntries(tagFields.map(([tag, field]) => [field, tree.tag(tag) ?? null])),
    result: tree.root.end.result,
    partial: leftOutOfAddress(tree) ? 1 : null,
    at: ply === tree.root.end ? null : tree.plies().indexOf(ply),
    moves: words.join("-").replace(/-?([()])-?/g, "$1") || null,
  };
  const given = Object.entries(fields).filter(([, value]) => value !== null);
  const escape = (/** @type {unknown} */ value) => encodeURIComponent(String(value)).replaceAll("%2F", "/");
  return `#${given.map(([name, value]) => `${name}=${escape(value).replaceAll("%20", "+")}`).join("&")}`;
}

/** @param {Tree} tree */
function notesOf(tree) {
  const noted = (/** @type {Ply} */ { comment, preface, glyphs, score, result }) => ({
    comment,
    preface,
    glyphs,
    score,
    result,
  });
  const { tags, isRecord, clock } = tree;
  return { tags, isRecord, clock, plies: tree.plies().map(noted) };
}

/**
 * @param {Session} session
 * @param {URLSearchParams} fields
 */
async function open(session, fields) {
  if ((fields.get("v") ?? VERSION) !== VERSION) throw new Error("it was made by another version of Qirkat");
  if (fields.has("replay") && !fields.has("game")) return openReplay(session, fields);
  // The names of rule options begin with a capital, and no other field's does.
  const rules = Object.fromEntries([...fields].filter(([name]) => /^[A-Z]/.test(name)));
  const tree = new Tree({ game: fields.get("game") ?? session.site.games[0].name, rules, fen: fields.get("fen") });
  addMoves(tree, fields.get("moves") ?? "");
  const plies = tree.plies();
  /** @type {ReturnType<typeof notesOf> | null} */
  const notes = history.state;
  addRecordFields(tree, fields);
  const isWhole = !fields.has("replay") || (await addOrigin(tree, fields));
  if (notes) Object.assign(tree, { tags: notes.tags, isRecord: Boolean(notes.isRecord), clock: notes.clock ?? null });
  plies.forEach((ply, index) => Object.assign(ply, notes?.plies[index]));
  const ply = plies[numberBelow(plies.length, fields.get("at")) ?? -1] ?? tree.root.end;
  await session.open(tree, settingsIn(fields, session.site), ply, "restored");
  if (!notes && (fields.has("partial") || !isWhole))
    showNews("This link leaves out some of the game, such as comments. Its PGN has all");
}

/** @param {URLSearchParams} fields @returns {Promise<Origin>} */
async function originIn(fields) {
  const place = { folder: fields.get("in"), number: numberBelow(2 ** 32, fields.get("replay")) ?? 0 };
  return { ...place, record: await callApi("replay", place) };
}

/**
 * Opens a tournament's game that the address names only by its number. A forfeit opens where it happened.
 * @param {Session} session
 * @param {URLSearchParams} fields
 */
async function openReplay(session, fields) {
  const origin = await originIn(fields);
  const tree = Object.assign(treeOf(origin.record), { origin });
  const [plies, usual] = [tree.plies(), isForfeit(tree.tag("Reason")) ? tree.root.end : tree.root];
  const ply = plies[numberBelow(plies.length, fields.get("at")) ?? -1] ?? usual;
  await session.open(tree, { ...settingsIn(fields, session.site), mode: "analyse" }, ply, "restored");
}

/**
 * Adds what the tournament recorded of the address's game, and says whether it could. This server may have another
 * tournament or none, and games that are played again get new numbers.
 * @param {Tree} tree
 * @param {URLSearchParams} fields
 */
async function addOrigin(tree, fields) {
  const origin = await originIn(fields).catch(() => null);
  if (!origin) return false;
  const recorded = treeOf(origin.record);
  const path = [];
  let ply = /** @type {Ply | undefined} */ (tree.root);
  for (const move of origin.record.line.moves) path.push((ply = ply?.children.find((next) => next.move === move)));
  if (!ply || ["White", "Black"].some((side) => tree.tag(side) !== recorded.tag(side))) return false;
  path.forEach((found, index) => found && (found.comment = origin.record.comments[index] ?? ""));
  Object.assign(tree, { origin, tags: recorded.tags });
  return true;
}

/**
 * The players, the result and the clock.
 * @param {Tree} tree
 * @param {URLSearchParams} fields
 */
function addRecordFields(tree, fields) {
  tree.setTags(Object.fromEntries(Object.entries(TAG_FIELDS).map(([tag, field]) => [tag, fields.get(field)])));
  tree.isRecord = tree.hasPlayers;
  const result = fields.get("result");
  if (result !== null && !["1-0", "0-1", "1/2-1/2"].includes(result))
    throw new Error("a result is 1-0, 0-1 or 1/2-1/2");
  tree.root.end.result = result;
  const [base, increment] = ["clock", "increment"].map((name) => numberBelow(LONGEST_CLOCK + 1, fields.get(name)) ?? 0);
  setClock(tree, base, increment);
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
    const next = word === "(" ? ply.parent : word === ")" ? interrupted.pop() : ply.add(word);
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
  const [versus, level] = [fields.get("versus"), fields.get("level")];
  return {
    mode: fields.get("mode") === "analyse" ? "analyse" : "play",
    opponent: versus === "person" ? null : (numberBelow(site.engines.length, versus) ?? 0),
    side: fields.get("side") === "black" ? "black" : "white",
    level: level === String(MIN_LEVEL) ? MIN_LEVEL : (numberBelow(MAX_LEVEL + 1, level) ?? DEFAULT_SETTINGS.level),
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
