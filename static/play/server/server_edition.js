// What the screen has when a server keeps the record: only the games that this phone holds.
import { append } from "../../shared/dom.js";
import { _, ngettext } from "../../shared/i18n.js";
import { load } from "../../shared/storage.js";
import { download } from "../actions/downloading.js";
import { edition } from "../actions/edition.js";
import { linkTo } from "../actions/navigation.js";
import { serverIsNeeded } from "../actions/news.js";
import { randomHex } from "../storage/changes.js";
import { DAY_MS } from "../storage/evenings.js";
import { heldGames, loadHeld } from "../storage/held_games.js";
import { isVisitor, rememberGroup, thisLink } from "../storage/links.js";
import { ownGame } from "../storage/own_game.js";
import { heldSummary, winsAsLastHeard } from "../storage/summaries.js";
import { request } from "../sync/requests.js";
import { serverStatus } from "../sync/status.js";
import { button } from "../views/element.js";
import { noticeLine } from "../views/status_view.js";
import { nameOf } from "../words/names.js";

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
    prepareForGame: async (names) => (isVisitor() ? makeGroup(formKey, names) : {}),
    addFromPaper: sendFromPaper,
    rulesInWords: (game) => ({ address: game.revision === null ? "" : String(linkTo("words")), selector: ".in-words", areUsual: false }),
    overall: standingAsLastHeard,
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
 * @param {string[]} names
 */
async function makeGroup(key, names) {
  const { status, message, home, group, have_played_here: havePlayedHere } = await request("/new/group", { key, names: names.join("\n") });
  if (!group) return { fault: status ? message : serverIsNeeded(), havePlayedHere };
  thisLink.home = home;
  edition.address = `${home}play`;
  rememberGroup(group);
  // Without it, Add to Home Screen would make a bookmark and not an app.
  append(document.head, "link", { rel: "manifest", href: group.links.manifest, crossOrigin: "use-credentials" });
  return {};
}

/** @param {object} file */
async function sendFromPaper(file) {
  const { status, message, group } = await request(`${thisLink.home}play/paper`, { file: JSON.stringify(file) });
  if (!group) return status ? message : serverIsNeeded();
  rememberGroup(group);
  return "";
}

/**
 * The phone holds only some games, so this is the server's count for the players of its own game.
 * @returns {Overall | null}
 */
function standingAsLastHeard() {
  const held = loadHeld(ownGame());
  const summary = held && heldSummary(held);
  const wins = summary && winsAsLastHeard(summary).allTime;
  return wins?.some(Boolean) && summary ? { names: summary.sides.map((seats) => nameOf(summary.players, seats)), figures: wins } : null;
}

/** The reminder counts the waiting rounds that are in no download. */
function reminderOfWaitingRounds() {
  const waiting = heldGames(thisLink.group?.tag).flatMap((held) => held.waiting);
  const times = waiting.map((change) => Date.parse(change.old.round ? "" : (change.new.round?.entered ?? "")));
  const oldest = Math.min(...times.filter((time) => time > (load("downloadedAt") ?? 0)));
  const days = Math.floor((Date.now() - oldest) / DAY_MS);
  if (days < DAYS_BEFORE_REMINDER || serverStatus.connection === "unknown") return false;
  const text = ngettext("Rounds have waited on this phone for %(num)s day.", "Rounds have waited on this phone for %(num)s days.", days);
  return noticeLine("reminder", text, button(_("Save a copy"), download));
}
