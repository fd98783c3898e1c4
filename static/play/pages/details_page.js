// A game's details: its date and note, ending it early, and deleting it.
import { _ } from "../../shared/i18n.js";
import { deleteGame } from "../actions/discarding.js";
import { goTo, pageState } from "../actions/navigation.js";
import { record } from "../actions/recording.js";
import { MAX_NOTE_LENGTH } from "../gin/checking.js";
import { hasAllRounds, roundCount } from "../gin/positions.js";
import { isOver } from "../gin/sheet.js";
import { changeTo } from "../storage/changes.js";
import { faultOfDay, withCentury } from "../storage/evenings.js";
import { button, h } from "../views/element.js";
import { fieldView, formView } from "../views/fields.js";
import { pageLink } from "../views/page_links.js";
import { describeScore } from "../words/result_words.js";
import { pageFrame } from "./page_parts.js";

/** @param {OpenGame} open */
export function detailsPage(open) {
  const { game, sheet, way } = open;
  const page = pageState("details", () => ({ before: game, date: game.date, note: game.note, faults: { date: "", note: "" } }));
  /** @returns {boolean} whether there is no fault */
  const keep = () => {
    const typed = { date: withCentury(page.date), note: page.note.trim() };
    const count = [...typed.note].length;
    page.faults = {
      date: typed.date === page.before.date ? "" : faultOfDay(typed.date),
      note: count > MAX_NOTE_LENGTH ? _("A note holds up to %(max)s characters, and this has %(count)s.", { max: MAX_NOTE_LENGTH, count }) : "",
    };
    if (page.faults.date || page.faults.note) return false;
    // A field that was left alone does not undo what another phone has put there meanwhile.
    const changed = Object.entries(typed).filter(([name, value]) => value !== Reflect.get(page.before, name));
    if (changed.length) record(open, changeTo(game, Object.fromEntries(changed)), "own");
    page.before = { ...page.before, ...typed };
    return true;
  };
  const save = () => keep() && goTo(game.uid, { replace: true });
  const field = (/** @type {"date" | "note"} */ name, /** @type {string} */ label, /** @type {object} */ attributes) =>
    fieldView({ name, label, value: page[name], fault: page.faults[name], change: (text) => (page[name] = text) }, attributes);
  // A running tally's rounds have their own evenings. Its date counts only for first rounds that have none.
  const usesDate = !way.isRunningTally || (hasAllRounds(game) && game.rounds.length > 0 && !game.rounds[0].data.entered);
  const wide = { class: "button wide" };
  return pageFrame({ title: _("Game details"), back: [_("Game"), game.uid] }, [
    h("p", {}, describeScore(sheet, game.players)),
    formView(
      save,
      usesDate && field("date", _("Date"), { type: "date" }),
      field("note", _("Note"), { rows: 2, dir: "auto" }),
      h("button", { class: "primary wide", key: "save" }, usesDate ? _("Save date and note") : _("Save the note")),
    ),
    // Whatever has been typed is saved on the way to any of these.
    h(
      "div",
      { class: "stack", onclick: (/** @type {Event} */ event) => keep() || event.preventDefault() },
      way.isRunningTally && roundCount(game) > 0 && pageLink(_("Move rounds to another evening"), "evening", wide),
      !isOver(game) && pageLink(_("End the game now"), "end", wide),
      pageLink(_("Whole sheet, changes and exports"), "sheet", wide),
    ),
    button(_("Delete game"), () => deleteGame(game.uid), { class: "wide danger" }),
    h("p", { class: "soft" }, _("A deleted game waits in the bin, and can be brought back.")),
  ]);
}
