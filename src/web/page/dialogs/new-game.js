// Choosing a game and its rule options, an opponent, a side and a clock.

import { typedById, html, onSubmit, byId } from "../dom.js";
import { setClock } from "../game/clock.js";
import { Tree } from "../game/tree.js";
import { fillOpponentMenus, opponentIn } from "../panel/opponents.js";
import { capitalise } from "../format.js";
import { showNews } from "../notice.js";
import { Dialog } from "./dialog.js";

/** @import { Store } from "../game/store.js" */

const MINUTES = [1, 2, 3, 5, 10, 15, 30, 60];
const INCREMENTS = [1, 2, 3, 5, 10, 30];

/** @param {number} count @param {string} unit */
const counted = (count, unit) => `${count} ${unit}${count === 1 ? "" : "s"}`;

/** An address may give a time that the menu lacks. @param {HTMLSelectElement} menu @param {number} seconds */
function chooseSeconds(menu, seconds) {
  menu.value = String(seconds);
  if (menu.selectedIndex < 0) menu.add(new Option(counted(seconds, "second"), String(seconds), false, true));
}

/** @param {Store} store */
export function setUpNewGame(store) {
  const { games } = store.site;
  const form = typedById("new-game-form", HTMLFormElement);
  const [opponent, level, sideChoice, clock, increment] = ["opponent", "level", "side", "clock", "increment"].map(
    (name) => typedById(`new-${name}`, HTMLSelectElement),
  );
  fillOpponentMenus(store.site, opponent, level);
  clock.append(...MINUTES.map((count) => new Option(`${counted(count, "minute")} each`, String(60 * count))));
  increment.append(...INCREMENTS.map((count) => new Option(counted(count, "second"), String(count))));
  const showWhatApplies = () => {
    byId("engine-fields").hidden = opponentIn(opponent) === null;
    byId("increment-field").hidden = clock.value === "0";
  };
  form.addEventListener("change", showWhatApplies);
  /** @param {GameEntry} game @param {Setup["rules"]} rules */
  const listOptions = (game, rules) =>
    byId("rule-options").replaceChildren(...game.options.map((option) => field(option, rules[option.name])));

  const dialog = new Dialog("new-game-dialog", "new-game", () => {
    const { rules } = store.setup;
    const cards = games.map((game) => {
      const checked = game === store.game;
      const radio = html("input", { type: "radio", name: "game", value: game.name, checked, autofocus: checked });
      radio.addEventListener("change", () => listOptions(game, {}));
      if (checked) listOptions(game, rules);
      return html("label", {}, radio, html("b", {}, game.title), html("span", {}, game.summary));
    });
    byId("games").replaceChildren(...cards);
    typedById("rule-details", HTMLDetailsElement).open = Object.keys(rules).length > 0;
    opponent.value = String(store.settings.opponent ?? "person");
    level.value = String(store.settings.level);
    const { base = 0, increment: earned = 0 } = store.tree.clock ?? {};
    chooseSeconds(clock, base / 1000);
    chooseSeconds(increment, earned / 1000);
    showWhatApplies();
    if (sideChoice.value !== "random") sideChoice.value = store.settings.side;
  });

  onSubmit("new-game-form", () =>
    dialog.attempt(async () => {
      const chosen = new FormData(form);
      const game = games.find(({ name }) => name === chosen.get("game")) ?? games[0];
      const changed = game.options.filter(({ name, own }) => chosen.get(name) !== own);
      const rules = Object.fromEntries(changed.map(({ name }) => [name, String(chosen.get(name))]));
      const choice = opponentIn(opponent) === null ? store.settings.side : sideChoice.value;
      const isBlack = choice === "random" ? Math.random() < 0.5 : choice === "black";
      const side = isBlack ? "black" : "white";
      const flipped = side === store.settings.side ? store.settings.flipped : isBlack;
      const tree = new Tree({ game: game.name, rules, fen: null });
      setClock(tree, Number(clock.value), Number(increment.value));
      const settings = { opponent: opponentIn(opponent), level: Number(level.value), flipped };
      const isOpen = await store.open({ tree, ply: tree.root, settings: { ...settings, mode: "play", side } });
      dialog.close();
      if (isOpen && choice === "random") showNews(`The coin gives you ${capitalise(side)}`);
    }),
  );
}

/**
 * @param {RuleOption} option
 * @param {string} value
 */
function field({ name, label, own, choices, range }, value = own) {
  const options = choices.map(([word, text]) => new Option(text, word, false, word === value.toLowerCase()));
  const control = range
    ? html("input", { type: "number", name, value, min: range[0], max: range[1] })
    : html("select", { name }, ...options);
  return html("label", { class: "field" }, html("span", {}, label), control);
}
