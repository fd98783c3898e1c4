// Moving a running tally's rounds to another evening, as when last night's are typed in this morning.
import { _, ngettext } from "../../shared/i18n.js";
import { goTo, pageState, place } from "../actions/navigation.js";
import { serverIsNeeded, tell } from "../actions/news.js";
import { openWholeGame } from "../actions/open_game.js";
import { record } from "../actions/recording.js";
import { roundAt, roundCount } from "../gin/positions.js";
import { changeTo } from "../storage/changes.js";
import { storeDraft } from "../storage/draft.js";
import { dayBefore, eveningOf, eveningOfRound, faultOfDay, timeOnEvening, withCentury } from "../storage/evenings.js";
import { h } from "../views/element.js";
import { fieldView, formView } from "../views/fields.js";
import { describeDay } from "../words/round_words.js";
import { faultOfRange, wholeNumberIn } from "../words/typed_numbers.js";
import { pageFrame } from "./page_parts.js";

const MAX_MOVED = 100;

/** @param {OpenGame} open */
export function eveningPage({ game }) {
  const page = pageState("evening", () => ({ typed: proposedMove(game), faults: { first: "", last: "", date: "" } }));
  const field = (/** @type {"first" | "last" | "date"} */ name, /** @type {string} */ label, /** @type {object} */ attributes) =>
    fieldView({ name, label, value: page.typed[name], fault: page.faults[name], change: (text) => (page.typed[name] = text) }, attributes);
  const save = () => {
    const [first, last] = [page.typed.first, page.typed.last].map((text) => wholeNumberIn(text) ?? NaN);
    const date = withCentury(page.typed.date);
    const faultOfFirst = faultOfRange(first, 1, roundCount(game));
    page.faults = {
      first: faultOfFirst,
      last: faultOfFirst ? "" : faultOfRange(last, first, Math.min(roundCount(game), first + MAX_MOVED - 1)),
      date: faultOfDay(date) || (date > eveningOf() ? _("That evening has not come yet.") : ""),
    };
    if (!Object.values(page.faults).some(Boolean)) moveRounds(first, last, date);
  };
  return pageFrame({ title: _("Another evening"), back: [_("Game"), game.uid] }, [
    formView(
      save,
      h("div", { class: "fields" }, field("first", _("From round"), { inputmode: "numeric" }), field("last", _("To round"), { inputmode: "numeric" })),
      field("date", _("Played on"), { type: "date" }),
      h("button", { class: "primary wide", key: "save" }, _("Move the rounds")),
    ),
  ]);
}

/**
 * Proposes moving the round that the address names, or else all of the last evening's, to the day before.
 * @param {Game} game
 */
function proposedMove(game) {
  const eveningAt = (/** @type {number} */ position) => eveningOfRound(roundAt(game, position)?.data ?? { outcome: "" });
  const last = Number(place.detail) || roundCount(game);
  let first = last;
  while (!place.detail && eveningAt(first - 1) && eveningAt(first - 1) === eveningAt(last)) first -= 1;
  return { first: String(first), last: String(last), date: dayBefore(eveningAt(last) || eveningOf()) };
}

/**
 * @param {number} first
 * @param {number} last
 * @param {string} date
 */
function moveRounds(first, last, date) {
  storeDraft(place.uid, null);
  goTo(place.uid, { replace: true });
  for (let position = first; position <= last; position++) {
    const open = openWholeGame();
    const round = open && roundAt(open.game, position);
    if (!open || !round) return tell(serverIsNeeded());
    const moved = { ...round.data, entered: timeOnEvening(date, round.data.entered) };
    if (moved.entered !== round.data.entered) record(open, changeTo(open.game, { round: moved }, round.key), "own");
  }
  return tell(ngettext("%(num)s round now belongs to %(date)s.", "%(num)s rounds now belong to %(date)s.", last - first + 1, { date: describeDay(date) }));
}
