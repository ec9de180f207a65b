// The list of games, with its filters and pages.

import { html } from "../dom.js";
import { capitalise, forfeitText, isForfeit, resultText } from "../format.js";
import { card, counted, figure, remark, table } from "./parts.js";
import { hashOf, link } from "./query.js";

/** @import { Query } from "./query.js" */

const GAMES_ON_A_PAGE = 50;
const BY_SIDE = [
  ["white", "White won"],
  ["draw", "Drawn"],
  ["black", "Black won"],
];
const BY_ENGINE = [
  ["win", "Won"],
  ["draw", "Drawn"],
  ["loss", "Lost"],
];

/** @typedef {ReturnType<typeof gamesOf>[number]} ListedGame */

/** @param {Overview} overview */
const gamesOf = ({ games, names }) =>
  games.map(([number, round, white, black, result, reason, plies]) => {
    return { number, round, white: names[white], black: names[black], result, reason, plies };
  });

/**
 * The latest first.
 * @param {Overview} overview
 * @param {Query} query
 */
export function findGames(overview, { engine, opponent, result, ending }) {
  const fits = (/** @type {ListedGame} */ game) => {
    const winner = game.result === "1-0" ? "white" : game.result === "0-1" ? "black" : null;
    const results = winner ? [winner, engine && (game[winner] === engine ? "win" : "loss")] : ["draw"];
    return (
      [engine, opponent].every((name) => !name || name === game.white || name === game.black) &&
      (!result || results.includes(result)) &&
      (!ending || ending === game.reason || (ending === "forfeit" && isForfeit(game.reason)))
    );
  };
  return gamesOf(overview).filter(fits).reverse();
}

/** @param {string} reason */
const endingText = (reason) => capitalise(reason.replace("-", " "));

/** @param {ListedGame[]} games */
export function gamesTable(games) {
  /** @type {import("./parts.js").Column<ListedGame>[]} */
  const columns = [
    ["Game", ({ number }) => replayLink(number), "place"],
    ["Round", ({ round }) => round, "figure minor"],
    ["White", ({ white }) => html("bdi", {}, white), "name"],
    ["Result", ({ result }) => html("b", {}, resultText(result)), "result"],
    ["Black", ({ black }) => html("bdi", {}, black), "name"],
    ["Ending", ({ reason }) => endingText(reason), "words minor"],
    ["Plies", ({ plies }) => plies, "figure minor"],
  ];
  return table("games", columns, games, ({ result, reason, white, black }) =>
    forfeitText(result === "1-0" ? black : white, reason, null),
  );
}

/** @param {number} number */
function replayLink(number) {
  const attributes = { href: `replay.html${hashOf({ replay: String(number) })}`, "aria-label": `Game ${number}` };
  return html("a", { ...attributes, id: `game-${number}` }, String(number));
}

/**
 * @param {Overview} overview
 * @param {Query} query
 */
export function gamesView(overview, query) {
  const games = findGames(overview, query);
  const pages = Math.max(1, Math.ceil(games.length / GAMES_ON_A_PAGE));
  const page = Math.min(Math.max(Math.floor(Number(query.page)) || 1, 1), pages);
  const listed = games.slice((page - 1) * GAMES_ON_A_PAGE, page * GAMES_ON_A_PAGE);
  const turn = (/** @type {string} */ label, /** @type {number} */ to) =>
    to >= 1 && to <= pages ? Object.assign(link({ ...query, page: String(to) }, label), { id: label }) : "";
  const numbers = Array.from({ length: pages }, (_, index) => [
    String(index + 1),
    `${figure(index + 1)} of ${figure(pages)}`,
  ]);
  const pager = [
    menu("page", "Page", numbers, { ...query, page: String(page) }),
    turn("Newer", page - 1),
    turn("Older", page + 1),
  ];
  return [
    card(
      html("span", { id: "found" }, counted(games.length, "game")),
      html("div", { class: "filters" }, ...filters(overview, { ...query, page: null }), ...(pages > 1 ? pager : [])),
      games.length > 0 ? gamesTable(listed) : remark(overview.done > 0 ? "No game fits." : "No game has finished yet."),
    ),
  ];
}

/**
 * @param {Overview} overview
 * @param {Query} query
 */
function filters({ names, games }, query) {
  const engines = names.toSorted(new Intl.Collator("en", { numeric: true }).compare).map((name) => [name, name]);
  const others = engines.filter(([name]) => name !== query.engine);
  const endings = [...new Set(games.map((game) => game[5]))].sort().map((reason) => [reason, endingText(reason)]);
  const any = ["", "Any"];
  const isByEngine = query.result === "win" || query.result === "loss";
  return [
    // A win or a loss is that of the engine, and so is an opponent.
    menu("engine", "Engine", [any, ...engines], query, (name) => ({
      opponent: name && name !== query.opponent ? query.opponent : null,
      result: name || !isByEngine ? query.result : null,
    })),
    Object.assign(menu("opponent", "Opponent", [any, ...others], query), { hidden: !query.engine && !query.opponent }),
    menu("result", "Result", [any, ...(query.engine ? [...BY_ENGINE, BY_SIDE[0], BY_SIDE[2]] : BY_SIDE)], query),
    menu("ending", "Ending", [any, ["forfeit", "Any forfeit"], ...endings], query),
  ];
}

/**
 * A menu that sets one field of the address. It also shows a value of the address that is not among its choices.
 * @param {keyof Query} field
 * @param {string} label
 * @param {string[][]} choices Each value with its label.
 * @param {Query} query
 * @param {(value: string) => Query} alsoSets
 */
function menu(field, label, choices, query, alsoSets = () => ({})) {
  const chosen = query[field] ?? "";
  const offered = choices.some(([value]) => value === chosen) ? choices : [...choices, [chosen, chosen]];
  const options = offered.map(([value, text]) => new Option(text, value, false, value === chosen));
  const select = html("select", { id: field }, ...options);
  select.addEventListener("change", () => {
    location.hash = hashOf({ ...query, ...alsoSets(select.value), [field]: select.value });
  });
  return html("label", {}, label, select);
}
