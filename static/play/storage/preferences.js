// How this phone's owner likes the play screen.
import { load, store } from "../../shared/storage.js";

/** @typedef {"sleeps" | "bigKeys" | "pointsOnly" | "hasSavedARound"} Preference */

/** @param {Preference} name */
export function prefers(name) {
  return Boolean(load("screen")?.[name]);
}

/** @param {Partial<Record<Preference, boolean>>} preferences */
export function setPreferences(preferences) {
  store("screen", { ...load("screen"), ...preferences });
}
