// What to tap, until this phone has saved its first round.
import { _ } from "../../shared/i18n.js";
import { stepOf } from "../storage/draft.js";
import { prefers, setPreferences } from "../storage/preferences.js";
import { button, h } from "./element.js";
import { withTerms } from "./terms.js";

/**
 * @param {OpenGame} open
 * @param {Draft} draft
 */
export function lessonView({ sheet, way }, draft) {
  const step = stepOf(sheet, draft);
  if (prefers("hasSavedARound") || draft.purpose !== "enter" || way.countsMelds) return false;
  const lesson = (/** @type {(Child | Child[])[]} */ ...parts) => h("div", { class: "lesson", key: "lesson" }, ...parts);
  if (step === "keypad" && draft.play?.by !== undefined) {
    return lesson(h("p", {}, _("Now type the points on the other player's unmatched cards. The app does the sum.")));
  }
  if (step !== "out") return false;
  if (draft.play?.by !== undefined) {
    return lesson(h("p", {}, withTerms(_("Tap that player's deadwood: the points on their unmatched cards. With none, tap Gin."), "deadwood")));
  }
  return lesson(
    h("p", {}, h("b", {}, _("Who went out?")), " ", withTerms(_("Under that name, tap their deadwood: the points on their unmatched cards."), "deadwood")),
    button(_("New to this? One question at a time"), () => setPreferences({ bigKeys: true })),
  );
}
