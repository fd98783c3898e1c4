// What the screen has when a server keeps the record: only the games that this phone holds.
import { append } from "../../shared/dom.js";
import { _, ngettext } from "../../shared/i18n.js";
import { load } from "../../shared/storage.js";
import { download } from "../actions/downloading.js";
import { edition } from "../actions/edition.js";
import { serverIsNeeded } from "../actions/news.js";
import { randomHex } from "../storage/changes.js";
import { DAY_MS } from "../storage/evenings.js";
import { hasUnsaved, heldGames } from "../storage/held_games.js";
import { isVisitor, rememberGroup, thisLink } from "../storage/links.js";
import { heldSummary, winsAsLastHeard } from "../storage/summaries.js";
import { request } from "../sync/requests.js";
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
  const formKey = randomHex(24);
  return {
    address: `${thisLink.home}play`,
    takeTurn: () => connection.takeTurn(),
    prepareForGame: async () => (isVisitor() ? makeGroup(formKey) : ""),
    chooseLanguage: (code) => connection.chooseLanguage(code),
    gamesTitle: () => _("Games on this phone"),
    summaries: () => heldGames(thisLink.group?.tag).map(heldSummary),
    winsOf: winsAsLastHeard,
    notices: (where) => (where === "win" || where === "games" ? [reminderOfWaitingRounds()] : []),
    pages: {},
  };
}

/**
 * Someone who came from the start page gets a group only when their first game starts.
 * @param {string} key If a reply is lost and the request is sent again, the same key makes no second group.
 */
async function makeGroup(key) {
  const { status, message, home, group } = await request("/new/group", { key });
  if (!group) return status ? message : serverIsNeeded();
  thisLink.home = home;
  edition.address = `${home}play`;
  rememberGroup(group);
  // Without it, Add to Home Screen would make a bookmark and not an app.
  append(document.head, "link", { rel: "manifest", href: group.links.manifest });
  return "";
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
