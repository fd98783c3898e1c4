// Asking the server to count what the fields hold, and showing its answer.
import { find, findAll, write } from "../shared/dom.js";
import { fetchText } from "../shared/fetching.js";
import { _ } from "../shared/i18n.js";

/** @type {AbortController | undefined} */
let latest;
/** What the address holds besides the hands: the round so far, and each answer. */
let query = new URLSearchParams();

/**
 * Takes over the address that a form asks for, with the hands as they now stand.
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement} [answer]
 */
export function adopt(form, answer) {
  query = new URLSearchParams();
  for (const [name, value] of new FormData(form)) query.set(name, String(value));
  if (answer) query.set(answer.name, answer.value);
  return address();
}

/** @returns {Promise<boolean>} whether this count is the one now shown */
export async function count() {
  latest?.abort();
  const asking = new AbortController();
  latest = asking;
  history.replaceState(null, "", address());
  // The old counts must not be used or answered while the new ones are on their way.
  for (const control of findAll("#verdict a, #verdict button")) control.remove();
  for (const button of findAll("#result button")) button.disabled = true;
  const { text } = await fetchText(`${address()}&live=1`, {}, asking);
  if (asking !== latest) return false;
  const fresh = new DOMParser().parseFromString(text, "text/html");
  if (!find("#verdict", fresh)) {
    offerRetry();
    return false;
  }
  for (const part of ["#result", "#verdict"]) find(part).replaceWith(find(part, fresh));
  return true;
}

function address() {
  for (const field of findAll("#count [name^=hand]")) query.set(field.name, field.value);
  return `?${query}`;
}

function offerRetry() {
  find("#result").replaceChildren();
  find("#verdict").className = "";
  write(find("#verdict p"), _("Counting cards needs a connection, and there is none just now."));
  const button = Object.assign(document.createElement("button"), { className: "retry", textContent: _("Try again") });
  find("#verdict").append(button);
}
