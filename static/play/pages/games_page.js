// Past games by evening, with the head to head, and the bin.
import { find } from "../../shared/dom.js";
import { _, figure } from "../../shared/i18n.js";
import { restoreGame } from "../actions/discarding.js";
import { edition } from "../actions/edition.js";
import { linkTo, ownPage, pageState } from "../actions/navigation.js";
import { eveningOf } from "../storage/evenings.js";
import { isStorageFailing } from "../storage/held_games.js";
import { ownGame } from "../storage/own_game.js";
import { areSwapped, standingOfEvening } from "../storage/standings.js";
import { newestFirst } from "../storage/summaries.js";
import { button, h, playerName } from "../views/element.js";
import { fieldView } from "../views/fields.js";
import { pageLink } from "../views/page_links.js";
import { cardOfStanding, describeStanding, standingView } from "../views/standing_view.js";
import { sendButton } from "../views/win_view.js";
import { nameOf } from "../words/names.js";
import { describeFeat, describeUnwon } from "../words/result_words.js";
import { describeDay, describeLongDay, named } from "../words/round_words.js";
import { pageFrame } from "./page_parts.js";

const EVENINGS_AT_A_TIME = 20;
const MAX_NOTE_SHOWN = 120;
const LONGEST_NAME_IN_A_PAIR = 11;

/** @import { Listed } from "../storage/standings.js" */

export function gamesPage() {
  const head = { title: edition.gamesTitle(), aside: linkTo("games") && pageLink(_("All games"), "games", { class: "aside" }) };
  const all = edition.summaries();
  if (!all) return pageFrame(head, []);
  const page = pageState("games", () => ({ year: "", shown: EVENINGS_AT_A_TIME }));
  const games = all.filter(({ deleted }) => !deleted).sort(newestFirst);
  const own = games.find(({ uid }) => uid === ownGame());
  const played = games.filter(({ isEmpty }) => !isEmpty);
  const overall = edition.overall();
  const evenings = byEvening(played);
  const years = [...new Set(evenings.map(([date]) => date.slice(0, 4)))].filter(Boolean);
  const ofYear = evenings.filter(([date]) => date.startsWith(page.year));
  const hero = h("div", { class: "hero" }, overall && h("div", { class: "on-felt" }, standingView(overall)), own?.winner === null && !own.abandoned && inPlayView(own));
  const yearOptions = [["", _("All time")], ...years.map((year) => [year, year])];
  const chooseYear = (/** @type {string} */ year) => Object.assign(page, { year, shown: EVENINGS_AT_A_TIME });
  return pageFrame({ ...head, hero }, [
    years.length > 1 && fieldView({ name: "year", label: _("Year"), value: page.year, options: yearOptions, change: chooseYear }),
    played.length ? h("div", { class: "evenings", key: "evenings" }, ofYear.slice(0, page.shown).map(eveningView)) : !overall && invitationView(),
    ofYear.length > page.shown && button(_("Earlier games"), () => (page.shown += EVENINGS_AT_A_TIME), { class: "wide", key: "earlier" }),
    ownPage("new") && h("a", { class: "button wide", href: "#new/paper", key: "paper" }, _("Scores from paper")),
    all.length > games.length && ownPage("bin") && h("a", { class: "button wide", href: "#bin", key: "bin" }, _("Bin")),
  ]);
}

export function binPage() {
  const binned = (edition.summaries() ?? []).filter(({ deleted }) => deleted).sort(newestFirst);
  const cards = binned.map((summary) =>
    h(
      "li",
      { class: "card", key: summary.uid },
      h("small", {}, describeDay(summary.date)),
      scoreViews({ summary, totals: summary.totals }),
      h("div", { class: "restore" }, h("small", { class: "remark", dir: "auto" }, shortNote(summary)), button(_("Restore"), () => restoreGame(summary.uid))),
    ),
  );
  return pageFrame({ title: _("Bin"), back: [_("Games"), "games"] }, [cards.length ? h("ol", { class: "games" }, cards) : h("p", {}, _("The bin is empty."))]);
}

/**
 * Returns a text such as “Margaret 13, Walter 66”.
 * @param {Summary} summary
 */
export function describeSides({ players, sides, totals }) {
  return sides.map((seats, side) => named(nameOf(players, seats), totalsInWords(totals[side]))).join(", ");
}

/** @param {(number | null)[]} totals One side's, by column. */
function totalsInWords(totals) {
  return totals.map((total) => (total === null ? "?" : figure(total))).join(" · ");
}

/**
 * @param {Summary[]} games Newest first.
 * @returns {[string, Listed[]][]}
 */
function byEvening(games) {
  /** @type {Map<string, Listed[]>} */
  const evenings = new Map();
  const list = (/** @type {string} */ date, /** @type {Listed} */ listed) => evenings.set(date, [...(evenings.get(date) ?? []), listed]);
  for (const summary of games) {
    const gains = Object.entries(summary.gains ?? {});
    for (const [date, points] of gains) list(date, { summary, totals: points.map((amount) => [amount]) });
    if (!gains.length) list(summary.date, { summary, totals: summary.totals });
  }
  return [...evenings].sort(([one], [other]) => (one < other ? 1 : -1));
}

/** @param {Summary} summary */
function inPlayView(summary) {
  return h(
    "div",
    { class: "in-play" },
    h("p", { id: "in-play" }, h("b", {}, _("In play, round %(number)s", { number: summary.rounds + 1 })), " ", h("small", {}, playerName(describeSides(summary)))),
    h("a", { class: "button primary", href: `#${summary.uid}`, "aria-describedby": "in-play" }, _("Continue")),
  );
}

function invitationView() {
  return h("div", { class: "invitation", key: "invitation" }, h("img", { src: find("#screen").dataset.cards, alt: "" }), h("p", {}, _("No games yet.")));
}

/** @param {[string, Listed[]]} evening */
function eveningView([date, games]) {
  const standing = standingOfEvening(games);
  const label = _("Send result: %(date)s", { date: describeDay(date) });
  const head = h(
    "div",
    { class: "evening-head" },
    h("div", {}, h("h2", {}, date === eveningOf() ? _("Tonight") : describeLongDay(date)), standing && h("small", {}, playerName(describeStanding(standing)))),
    standing && sendButton(cardOfStanding(standing, describeDay(date)), _("Send"), { class: "quiet", "aria-label": label }),
  );
  return h("section", { key: date }, head, h("ol", {}, games.map(gameRow)));
}

/** @param {Listed} listed */
function gameRow(listed) {
  const { summary } = listed;
  const { uid, players, totals, winner, gains, note, isUnsaved } = summary;
  const progress = describeUnwon({ ...summary, isTally: Boolean(gains) });
  const remarks = [winner === null && progress, describeFeat(summary), isUnsaved && (isStorageFailing() ? _("not saved yet") : _("kept on this phone"))].filter(Boolean).join(" · ");
  const isPair = players.length === 2 && totals[0].length === 1 && players.every((name) => name.length <= LONGEST_NAME_IN_A_PAIR);
  const parts = [scoreViews(listed), remarks && h("small", {}, remarks), note && h("small", { class: "remark", dir: "auto" }, shortNote(summary))];
  return h("li", { key: uid }, h("a", { class: isPair ? "game-row pair" : "game-row", href: `#${uid}` }, ...parts));
}

/** @param {Listed} listed */
function scoreViews({ summary: { players, sides, winner }, totals }) {
  return (areSwapped(players) ? [1, 0] : [...sides.keys()]).map((side, place) =>
    h(
      "span",
      { class: side === winner ? `score won p${place}` : "score" },
      h("span", {}, playerName(nameOf(players, sides[side])), side === winner && h("span", { class: "spoken" }, " ", _("winner"))),
      " ",
      h("span", {}, totalsInWords(totals[side])),
    ),
  );
}

/** @param {Summary} summary */
function shortNote({ note }) {
  const letters = [...note];
  return letters.length > MAX_NOTE_SHOWN ? `${letters.slice(0, MAX_NOTE_SHOWN).join("")}…` : note;
}
