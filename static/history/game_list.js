// The list of games: marks those with unsaved changes, and lets Back return to its filter.
import { append, find, findAll } from "../shared/dom.js";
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

function refresh() {
  rememberListAddress();
  markUnsavedGames();
}

refresh();
// Back can show the page as it was left, without running this again.
addEventListener("pageshow", refresh);
