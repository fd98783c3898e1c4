// The names that were typed on the start page go along to the screen's New game.
import { load, store } from "./storage.js";

/** @param {string[]} names */
export function passOnTypedNames(names) {
  store("typedNames", names);
}

/** @returns {string[]} them once, and after that none */
export function takeTypedNames() {
  const names = load("typedNames");
  if (names) store("typedNames", null);
  return names ?? [];
}
