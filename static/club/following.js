// Keeps the part of a page that templates/club/parts.html marks as live up to date.
import { find, write } from "../shared/dom.js";
import { fetchText } from "../shared/fetching.js";

const EVERY_MS = 2000;

/** @param {() => void} [afterEachLook] */
export function followNight(afterEachLook) {
  if (!document.getElementById("live") || goToKeypad()) return;
  async function askAgain() {
    if (!document.hidden) await refresh();
    afterEachLook?.();
    setTimeout(askAgain, EVERY_MS);
  }
  setTimeout(askAgain, EVERY_MS);
}

async function refresh() {
  const { status, page } = await fetchIfChanged();
  const trouble = find("#trouble");
  const fresh = page.getElementById("live");
  trouble.hidden = status === 204 || Boolean(fresh);
  if (!trouble.hidden) write(trouble, status === 404 ? trouble.dataset.ended : trouble.dataset.offline);
  find("#live").hidden = status === 404;
  // Replacing a button while a finger is on it would lose the tap.
  if (!fresh || find("#live :active")) return;
  if (fresh.dataset.kind !== find("#live").dataset.kind) {
    location.reload();
    return;
  }
  find("#live").replaceWith(fresh);
  goToKeypad();
}

async function fetchIfChanged() {
  const address = new URL(location.href);
  address.searchParams.set("seen", find("#live").dataset.version);
  const { status, text } = await fetchText(address, { cache: "no-store" });
  return { status, page: new DOMParser().parseFromString(text, "text/html") };
}

/** A player who has a table is taken there. */
function goToKeypad() {
  const { goTo } = find("#live").dataset;
  if (goTo) location.replace(goTo);
  return Boolean(goTo);
}
