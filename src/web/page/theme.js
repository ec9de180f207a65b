// Light or dark: the system's choice, until the player makes one.

import { onClick } from "./dom.js";

const KEY = "qirkat-theme";

export function setUpThemes() {
  const { dataset } = document.documentElement;
  onClick("theme", () => {
    const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = isDark ? "light" : "dark";
    localStorage.setItem(KEY, dataset.theme);
  });
  try {
    dataset.theme = localStorage.getItem(KEY) ?? "";
  } catch {
    // A browser that blocks storage still gets a board.
  }
}
