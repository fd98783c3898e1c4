// Shows only the settings that apply. The server knows which do, so each change asks it for the page anew.
import { find, findAll, write } from "../shared/dom.js";

/** @param {HTMLFormElement} form */
export function showSettingsThatApply(form) {
  let latest = new AbortController();
  form.addEventListener("change", async ({ target }) => {
    if (!(target instanceof Element && target.closest(".setting"))) return;
    latest.abort();
    latest = new AbortController();
    const { signal } = latest;
    const page = await fetchPage(form, signal);
    if (signal.aborted) return;
    if (page) follow(form, page);
    else for (const part of findAll(".idle", form)) part.classList.remove("idle");
  });
}

/**
 * The form's page for what it now holds, or null if the server cannot give it.
 * @param {HTMLFormElement} form
 * @param {AbortSignal} signal
 */
async function fetchPage(form, signal) {
  const address = new URL(form.action);
  for (const [name, value] of new FormData(form)) {
    if (name !== "csrf_token") address.searchParams.set(name, String(value));
  }
  try {
    const reply = await fetch(address, { signal });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    return page.getElementById("setup") && page;
  } catch {
    return null;
  }
}

/**
 * Takes over which parts are hidden, and the summaries. What is typed stays as it is.
 * @param {HTMLFormElement} form
 * @param {Document} page
 */
function follow(form, page) {
  for (const control of findAll(".setting [name], [data-seats]", form)) {
    const fresh = page.getElementById(control.id);
    control.closest(".setting, #opening").classList.toggle("idle", Boolean(fresh?.closest(".idle")));
  }
  for (const text of findAll("[data-follows-rules]", form)) write(text, find(`#${text.id}`, page).textContent);
  const freshOffers = findAll("button[name=choose][aria-pressed]", page);
  for (const offer of findAll("button[name=choose][aria-pressed]", form)) {
    const fresh = freshOffers.find(({ value }) => value === offer.value);
    offer.setAttribute("aria-pressed", fresh?.getAttribute("aria-pressed") ?? "false");
  }
}
