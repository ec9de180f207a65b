// The menus that change the opponent, its level and the person's side in the middle of a game.

import { typedById } from "../dom.js";
import { MAX_LEVEL, MIN_LEVEL } from "../game/settings.js";

/** @import { Store } from "../game/store.js" */

/** The first level that each word describes. @type {[number, string][]} */
const LEVEL_WORDS = [
  [MIN_LEVEL, "For a child"],
  [0, "Beginner"],
  [1, "Easy"],
  [5, "Medium"],
  [10, "Hard"],
  [15, "Expert"],
  [MAX_LEVEL, "Full strength"],
];

/**
 * @param {Site} site
 * @param {HTMLSelectElement} opponent
 * @param {HTMLSelectElement} level
 */
export function fillOpponentMenus(site, opponent, level) {
  opponent.append(...site.engines.map((name, number) => new Option(name, String(number))));
  opponent.add(new Option("A person", "person"));
  for (let number = MIN_LEVEL; number <= MAX_LEVEL; number++) {
    const word = LEVEL_WORDS.findLast(([first]) => first <= number)?.[1];
    level.add(new Option(`${word} (${String(number).replace("-", "−")})`, String(number)));
  }
}

/** @param {HTMLSelectElement} menu */
export const opponentIn = (menu) => (menu.value === "person" ? null : Number(menu.value));

/** @param {Store} store */
export function setUpOpponents(store) {
  const [opponent, side, level] = ["opponent", "side", "level"].map((id) => typedById(id, HTMLSelectElement));
  fillOpponentMenus(store.site, opponent, level);
  opponent.addEventListener("change", () => store.adjust({ opponent: opponentIn(opponent) }));
  side.addEventListener("change", () => {
    const flipped = side.value === "black";
    store.adjust({ side: flipped ? "black" : "white", flipped });
  });
  level.addEventListener("change", () => store.adjust({ level: Number(level.value) }));
  store.subscribe(() => {
    const { settings } = store;
    opponent.value = String(settings.opponent ?? "person");
    side.value = settings.side;
    level.value = String(settings.level);
    side.disabled = level.disabled = settings.opponent === null;
  });
}
