// A game's date and note, and deleting it.
import { _ } from "../../shared/i18n.js";
import { deleteGame } from "../actions/discarding.js";
import { goTo, pageState } from "../actions/navigation.js";
import { record } from "../actions/recording.js";
import { MAX_NOTE_LENGTH } from "../gin/checking.js";
import { changeTo } from "../storage/changes.js";
import { button, h } from "../views/element.js";
import { fieldView, formView } from "../views/fields.js";
import { describeScore } from "../words/result_words.js";
import { pageFrame } from "./page_parts.js";

/** @param {OpenGame} open */
export function detailsPage(open) {
  const { game, sheet } = open;
  const page = pageState("details", () => ({ before: game, date: game.date, note: game.note, faults: { date: "", note: "" } }));
  const save = () => {
    const typed = { date: page.date, note: page.note.trim() };
    const count = [...typed.note].length;
    page.faults = {
      date: typed.date === page.before.date || /^[12]\d{3}-/.test(typed.date) ? "" : _("Enter a whole date."),
      note: count > MAX_NOTE_LENGTH ? _("A note holds up to %(max)s characters, and this has %(count)s.", { max: MAX_NOTE_LENGTH, count }) : "",
    };
    if (page.faults.date || page.faults.note) return;
    // A field that was left alone does not undo what another phone has put there meanwhile.
    const changed = Object.entries(typed).filter(([name, value]) => value !== Reflect.get(page.before, name));
    goTo(game.uid, { replace: true });
    if (changed.length) record(open, changeTo(game, Object.fromEntries(changed)), "own");
  };
  const field = (/** @type {"date" | "note"} */ name, /** @type {string} */ label, /** @type {object} */ attributes) =>
    fieldView({ name, label, value: page[name], fault: page.faults[name], change: (text) => (page[name] = text) }, attributes);
  return pageFrame({ title: _("Date and note"), back: [_("Game"), game.uid] }, [
    h("p", {}, describeScore(sheet, game.players)),
    formView(
      save,
      field("date", _("Date"), { type: "date" }),
      field("note", _("Note"), { rows: 3, dir: "auto" }),
      h("button", { class: "primary wide" }, _("Save date and note")),
    ),
    h("h2", {}, _("Put it away")),
    h("p", { class: "soft" }, _("A deleted game waits in the bin, and can be brought back.")),
    button(_("Delete game"), () => deleteGame(game.uid), { class: "wide danger" }),
  ]);
}
