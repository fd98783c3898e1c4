// Names that were typed or ticked outlast a look at another page.
import { findAll } from "../shared/dom.js";

const NAMES_KEY = `names:${location.pathname}`;

/** @param {HTMLTextAreaElement} typed */
export function keepNames(typed) {
  const form = /** @type {HTMLFormElement} */ (typed.form);
  const boxes = findAll("[name=here]", form);
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  try {
    const kept = JSON.parse(sessionStorage.getItem(NAMES_KEY) ?? "null");
    if (kept && !typed.value && !ticked().length) {
      typed.value = kept.typed;
      tick(form, kept.ticked);
    }
    const keep = () => sessionStorage.setItem(NAMES_KEY, JSON.stringify({ typed: typed.value, ticked: ticked() }));
    form.addEventListener("input", keep);
    form.addEventListener("submit", () => sessionStorage.removeItem(NAMES_KEY));
    keep();
  } catch {
    // If the browser forbids storage, the form simply does not remember.
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {string[]} playerIds
 */
export function tick(form, playerIds) {
  for (const box of findAll("[name=here]", form)) box.checked ||= playerIds.includes(box.value);
  form.dispatchEvent(new Event("input"));
}
