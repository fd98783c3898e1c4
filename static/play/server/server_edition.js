// What the screen has when a server keeps the record: only the games that this phone holds.
import { _, ngettext } from "../../shared/i18n.js";
import { load } from "../../shared/storage.js";
import { download } from "../actions/downloading.js";
import { DAY_MS } from "../storage/evenings.js";
import { hasUnsaved, heldGames } from "../storage/held_games.js";
import { thisLink } from "../storage/links.js";
import { heldSummary, winsAsLastHeard } from "../storage/summaries.js";
import { serverStatus } from "../sync/status.js";
import { button } from "../views/element.js";
import { noticeLine } from "../views/status_view.js";

// Safari erases a site's storage after seven days with no visit.
const DAYS_BEFORE_REMINDER = 3;

/**
 * @param {import("./connection.js").Connection} connection
 * @returns {import("../actions/edition.js").Edition}
 */
export function editionWithServer(connection) {
  return {
    address: `${thisLink.home}play`,
    takeTurn: () => connection.takeTurn(),
    gamesTitle: () => _("Games on this phone"),
    summaries: () => heldGames(thisLink.group?.tag).map(heldSummary),
    winsOf: winsAsLastHeard,
    notices: (where) => (where === "win" || where === "games" ? [reminderOfWaitingRounds()] : []),
    pages: {},
  };
}

/** The reminder counts the waiting rounds that are in no download. */
function reminderOfWaitingRounds() {
  const waiting = heldGames(thisLink.group?.tag).filter(hasUnsaved).flatMap((held) => held.waiting);
  const times = waiting.map((change) => Date.parse(change.old.round ? "" : (change.new.round?.entered ?? "")));
  const oldest = Math.min(...times.filter((time) => time > (load("downloadedAt") ?? 0)));
  const days = Math.floor((Date.now() - oldest) / DAY_MS);
  if (days < DAYS_BEFORE_REMINDER || serverStatus.connection === "unknown") return false;
  const text = ngettext("Rounds have waited on this phone for %(num)s day.", "Rounds have waited on this phone for %(num)s days.", days);
  return noticeLine("reminder", text, button(_("Save a copy"), download));
}
