// What to tap, until this phone has saved its first round.
import { _ } from "../../shared/i18n.js";
import { stepOf } from "../storage/draft.js";
import { prefers, setPreferences } from "../storage/preferences.js";
import { button, h } from "./element.js";
import { withTerms } from "./terms.js";

/** @param {import("../actions/keys.js").Keys} keys */
export function lessonView({ open: { sheet, way }, draft }) {
  const step = stepOf(sheet, draft);
  if (prefers("hasSavedARound") || draft.purpose !== "enter" || way.countsMelds) return false;
  const lesson = (/** @type {(Child | Child[])[]} */ ...parts) => h("div", { class: "lesson", key: "lesson" }, ...parts);
  if (step === "keypad" && draft.play?.by !== undefined) {
    return lesson(h("p", {}, h("b", {}, _("Now the other player.")), " ", _("Type the points on their unmatched cards. The app does the sum.")));
  }
  if (step !== "out") return false;
  const limit = way.knockLimit(draft.upcard);
  if (draft.play?.by !== undefined) {
    return lesson(h("p", {}, withTerms(_("Tap that player's deadwood, which is %(limit)d or less. With none, tap Gin.", { limit }), "deadwood")));
  }
  return lesson(
    h("p", {}, h("b", {}, _("Who went out?")), " ", withTerms(_("Under that name, tap their deadwood. One tap: it is %(limit)d or less.", { limit }), "deadwood")),
    button(_("New to this? One question at a time"), () => setPreferences({ bigKeys: true })),
  );
}
