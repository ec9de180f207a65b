// A game to and from an address, and the notes that hold the rest of it.

import { isForfeit } from "../format.js";
import { setClock } from "./clock.js";
import { draftIn } from "./draft.js";
import { treeOf } from "./record.js";
import { MAX_LINES, MAX_LEVEL, MIN_LEVEL, DEFAULT_SETTINGS } from "./settings.js";
import { Ply, Tree } from "./tree.js";

/** @import { Settings } from "./settings.js" */
/** @import { Store, Visit } from "./store.js" */

/** @typedef {ReturnType<typeof notesOf>} Notes */

const VERSION = "1";
/** The tags that have a field. */
const TAG_FIELDS = { White: "white", Black: "black", Reason: "reason" };
/** The settings that are off unless their field is 1. */
const SWITCHES = /** @type {const} */ (["drill", "threat", "flipped"]);
const LONGEST_CLOCK = 86_400;

/** What a copy of the address would not hold of a game, in words. @param {Tree} tree */
export function leftOutOfAddress(tree) {
  const plies = tree.plies();
  // The address names a tournament's game, which brings these back.
  const { comments = [], tags = [] } = tree.origin?.record ?? {};
  const isOwn = (/** @type {Ply} */ { remark, comment, depth }) =>
    ![comments[depth - 1], ""].includes(`${remark} ${comment}`.trim());
  const hasField = (/** @type {string} */ name) => /^(white|black|reason|termination|timecontrol)$/i.test(name);
  const kinds = {
    comments: plies.some((ply) => isOwn(ply) || ply.preface || ply.afterword),
    "marks on moves": plies.some(({ glyphs }) => glyphs.length > 0),
    "tags such as the date": tree.tags.some(([name]) => !hasField(name) && !tags.some(([known]) => known === name)),
    "time left on the clocks": tree.clock !== null && plies.length > 1,
  };
  return new Intl.ListFormat("en-GB").format(Object.entries(kinds).flatMap(([kind, isThere]) => (isThere ? kind : [])));
}

/** @param {Visit} visit */
export function addressOf({ tree, ply, settings: chosen, draft }) {
  const settings = { ...DEFAULT_SETTINGS, ...chosen };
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
    ...Object.fromEntries(SWITCHES.map((name) => [name, settings[name] ? 1 : null])),
    explorer: settings.explorer ? null : 0,
    setup: draft?.fen ?? null,
    "setup-game": draft && draft.game !== game ? draft.game : null,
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
export function notesOf(tree) {
  const { tags, isRecord, clock } = tree;
  return { tags, isRecord, clock, plies: tree.plies().map(({ notes, score }) => ({ ...notes, score })) };
}

/**
 * `isPartial` says that the game had more than the address holds.
 * @param {string} address
 * @param {Notes | null} notes
 * @param {Pick<Store, "site" | "ask">} store
 * @returns {Promise<Visit & { isPartial: boolean }>}
 */
export async function visitAt(address, notes, { site, ask }) {
  const fields = new URLSearchParams(address.slice(1));
  if ((fields.get("v") ?? VERSION) !== VERSION) throw new Error("it was made by another version of Qirkat");
  const settings = settingsIn(fields, site);
  const plyIn = (/** @type {Ply[]} */ plies) => plies[numberBelow(plies.length, fields.get("at")) ?? -1];
  const place = { folder: fields.get("in"), number: numberBelow(2 ** 32, fields.get("replay")) ?? 0 };
  const readOrigin = async () => ({ ...place, record: await ask("replay", place) });

  // A tournament's game may be named only by its number. A forfeit opens where it happened.
  if (fields.has("replay") && !fields.has("game")) {
    const origin = await readOrigin();
    const tree = Object.assign(treeOf(origin.record), { origin });
    const ply = plyIn(tree.plies()) ?? (isForfeit(tree.tag("Reason")) ? tree.root.end : tree.root);
    return { tree, ply, settings: { ...settings, mode: "analyse" }, isPartial: false };
  }
  // The names of rule options begin with a capital, and no other field's does.
  const rules = Object.fromEntries([...fields].filter(([name]) => /^[A-Z]/.test(name)));
  const tree = new Tree({ game: fields.get("game") ?? site.games[0].name, rules, fen: fields.get("fen") });
  addMoves(tree, fields.get("moves") ?? "");
  addRecordFields(tree, fields);
  const isWhole = !fields.has("replay") || addOrigin(tree, await readOrigin().catch(() => null));
  const plies = tree.plies();
  if (notes) {
    const clock = notes.clock ? structuredClone({ ...tree.clock, ...notes.clock }) : null;
    Object.assign(tree, { tags: notes.tags, isRecord: Boolean(notes.isRecord), clock });
    plies.forEach((ply, index) => Object.assign(ply, { remark: "" }, notes.plies[index]));
  }
  const [setup, game] = [fields.get("setup"), fields.get("setup-game") ?? tree.setup.game];
  const draft = setup === null ? null : draftIn(await ask("state", { game, rules: {}, fen: null, moves: [] }), setup);
  const isPartial = !notes && (fields.has("partial") || !isWhole);
  return { tree, ply: plyIn(plies) ?? tree.root.end, settings, draft, isPartial };
}

/**
 * Adds what the tournament recorded of the address's game, and says whether it could. This server may have another
 * tournament or none, and games that are played again get new numbers.
 * @param {Tree} tree
 * @param {Origin | null} origin
 */
function addOrigin(tree, origin) {
  if (!origin) return false;
  const recorded = treeOf(origin.record);
  /** @type {(Ply | undefined)[]} */
  const path = [];
  let ply = /** @type {Ply | undefined} */ (tree.root);
  for (const move of origin.record.line.moves) path.push((ply = ply?.children.find((next) => next.move === move)));
  if (!ply || ["White", "Black"].some((side) => tree.tag(side) !== recorded.tag(side))) return false;
  recorded.root.end.path.forEach(({ remark, comment }, index) => Object.assign(path[index] ?? {}, { remark, comment }));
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
    explorer: fields.get("explorer") !== "0",
    ...Object.fromEntries(SWITCHES.map((name) => [name, fields.get(name) === "1"])),
  };
}

/**
 * @param {number} limit
 * @param {string | null} text
 */
function numberBelow(limit, text) {
  return /^\d+$/.test(text ?? "") && Number(text) < limit ? Number(text) : null;
}
