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
import { wholeNumberIn } from "../words/typed_numbers.js";
import { pageFrame } from "./page_parts.js";

const MAX_MOVED = 100;

/** @typedef {Record<"first" | "last" | "date", string>} Move */

/** @param {OpenGame} open */
export function eveningPage({ game }) {
  const page = pageState("evening", () => ({ typed: proposedMove(game), faults: { first: "", last: "", date: "" } }));
  const field = (/** @type {keyof Move} */ name, /** @type {string} */ label, /** @type {object} */ attributes) =>
    fieldView({ name, label, value: page.typed[name], fault: page.faults[name], change: (text) => (page.typed[name] = text) }, attributes);
  const save = () => {
    const move = { ...page.typed, date: withCentury(page.typed.date) };
    page.faults = faultsOfMove(move, roundCount(game));
    if (!Object.values(page.faults).some(Boolean)) moveRounds(move);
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
 * The round that the address names, or else all those of the last evening, to the day before.
 * @param {Game} game
 * @returns {Move}
 */
function proposedMove(game) {
  const eveningAt = (/** @type {number} */ position) => eveningOfRound(roundAt(game, position)?.data ?? { outcome: "" });
  const last = Number(place.detail) || roundCount(game);
  let first = last;
  while (!place.detail && eveningAt(first - 1) && eveningAt(first - 1) === eveningAt(last)) first -= 1;
  return { first: String(first), last: String(last), date: dayBefore(eveningAt(last) || eveningOf()) };
}

/**
 * @param {Move} typed
 * @param {number} count The game's rounds.
 */
function faultsOfMove(typed, count) {
  const [first, last] = [typed.first, typed.last].map((text) => wholeNumberIn(text) ?? NaN);
  const within = (/** @type {number} */ number, /** @type {number} */ low, /** @type {number} */ high) =>
    number >= low && number <= high ? "" : _("Enter a whole number from %(low)s to %(high)s.", { low, high });
  const faultOfFirst = within(first, 1, count);
  return {
    first: faultOfFirst,
    last: faultOfFirst ? "" : within(last, first, Math.min(count, first + MAX_MOVED - 1)),
    date: faultOfDay(typed.date) || (typed.date > eveningOf() ? _("That evening has not come yet.") : ""),
  };
}

/** @param {Move} typed */
function moveRounds({ date, ...typed }) {
  const [first, last] = [typed.first, typed.last].map((text) => Number(wholeNumberIn(text)));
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
