// Choosing a game, its rule options and a side.

import { typedById, html, onSubmit, byId } from "../dom.js";
import { Tree } from "../game/tree.js";
import { capitalise } from "../format.js";
import { showNews } from "../notice.js";
import { Dialog } from "./dialog.js";

/** @import { Session } from "../game/session.js" */

/** @param {Session} session */
export function setUpNewGame(session) {
  const { games } = session.site;
  const form = typedById("new-game-form", HTMLFormElement);
  const sideChoice = typedById("new-side", HTMLSelectElement);
  /** @param {GameEntry} game @param {Setup["rules"]} rules */
  const listOptions = (game, rules) =>
    byId("rule-options").replaceChildren(...game.options.map((option) => field(option, rules[option.name])));

  const dialog = new Dialog("new-game-dialog", "new-game", () => {
    const { rules } = session.tree.setup;
    const cards = games.map((game) => {
      const checked = game === session.game;
      const radio = html("input", { type: "radio", name: "game", value: game.name, checked, autofocus: checked });
      radio.addEventListener("change", () => listOptions(game, {}));
      if (checked) listOptions(game, rules);
      return html("label", {}, radio, html("b", {}, game.title), html("span", {}, game.summary));
    });
    byId("games").replaceChildren(...cards);
    typedById("rule-details", HTMLDetailsElement).open = Object.keys(rules).length > 0;
    byId("new-side-field").hidden = session.settings.opponent === null;
    if (sideChoice.value !== "random") sideChoice.value = session.settings.side;
  });

  onSubmit("new-game-form", () =>
    dialog.attempt(async () => {
      const chosen = new FormData(form);
      const game = games.find(({ name }) => name === chosen.get("game")) ?? games[0];
      const changed = game.options.filter(({ name, own }) => chosen.get(name) !== own);
      const rules = Object.fromEntries(changed.map(({ name }) => [name, String(chosen.get(name))]));
      const choice = session.settings.opponent === null ? session.settings.side : sideChoice.value;
      const isBlack = choice === "random" ? Math.random() < 0.5 : choice === "black";
      const side = isBlack ? "black" : "white";
      const flipped = side === session.settings.side ? session.settings.flipped : isBlack;
      await session.open(new Tree({ game: game.name, rules, fen: null }), { mode: "play", side, flipped });
      dialog.close();
      if (choice === "random") showNews(`The coin gives you ${capitalise(side)}`);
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
  return html("label", {}, html("span", {}, label), control);
}
