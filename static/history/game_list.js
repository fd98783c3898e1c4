// The list of games: names tonight, marks games with unsaved changes, and lets Back return to its filter.
import { eveningOf } from "../play/storage/evenings.js";
import { append, find, findAll, write } from "../shared/dom.js";
import { rememberListAddress } from "../shared/list_address.js";
import { load } from "../shared/storage.js";

/**
 * Release 1 kept its waiting rounds under "outbox:".
 * @param {string} uid
 */
function hasUnsavedChanges(uid) {
  return Boolean(load(`game:${uid}`)?.waiting?.length || load(`outbox:${uid}`)?.length);
}

function markUnsavedGames() {
  for (const mark of findAll(".unsaved")) mark.remove();
  for (const game of findAll("[data-uid]")) {
    if (hasUnsavedChanges(game.dataset.uid)) {
      append(game, "span", { className: "unsaved", textContent: find(".evenings").dataset.unsaved });
    }
  }
}

/** The page comes with the server's guess, and a server's clock is often in another time zone. */
function nameTonight() {
  for (const heading of findAll("[data-evening]")) {
    const { evening, tonight, title } = heading.dataset;
    write(heading, String(evening === eveningOf() ? tonight : title));
  }
}

function refresh() {
  nameTonight();
  rememberListAddress();
  markUnsavedGames();
}

refresh();
// Back can show the page as it was left, without running this again.
addEventListener("pageshow", refresh);
