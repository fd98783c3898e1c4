// The rules form for one game. Unlike a club night's, it also asks for totals from paper and the first dealer.
import { _ } from "../../shared/i18n.js";
import { MAX_OPENING } from "../gin/checking.js";
import { isAtEnd } from "../gin/columns.js";
import { RulesDraft } from "../rules_form/rules_draft.js";
import { saveAsField, settingsView } from "../rules_form/rules_view.js";
import { ownChoices } from "../storage/group_choices.js";
import { thisLink } from "../storage/links.js";
import { button, h, playerName } from "../views/element.js";
import { disclosure, fieldView } from "../views/fields.js";
import { nameOf } from "../words/names.js";
import { faultOfRange, wholeNumberIn } from "../words/typed_numbers.js";

export class GameSetup {
  /**
   * @param {Pick<RuleChoice, "rules" | "players">} start
   * @param {number[]} [opening] By side.
   * @param {number} [firstDealer]
   */
  constructor(start, opening = [], firstDealer = 0) {
    const fixed = thisLink.group?.currency;
    this.draft = new RulesDraft(start, { currency: fixed ?? ownChoices().currency, isFixed: Boolean(fixed) });
    this.openingTexts = opening.map((total) => (total ? String(total) : ""));
    this.chosenDealer = firstDealer;
  }

  /** By side. One that is no whole number is NaN. */
  get totals() {
    return this.draft.way.sides.map((seats, side) => wholeNumberIn(this.openingTexts[side] ?? "") ?? 0);
  }

  /** @returns {BySeat} */
  get opening() {
    const { totals } = this;
    return Object.fromEntries(this.draft.way.sides.flatMap(([seat], side) => (totals[side] ? [[seat, totals[side]]] : [])));
  }

  /** The chosen seat may be gone after a change to fewer players. */
  get firstDealer() {
    return this.chosenDealer < this.draft.players ? this.chosenDealer : 0;
  }

  get isPastTarget() {
    return isAtEnd(this.totals, this.draft.way, 0);
  }

  get faultsOfTotals() {
    return this.totals.map((total) => faultOfRange(total, -MAX_OPENING, MAX_OPENING));
  }

  /** @param {string[]} names */
  settingsView(names) {
    const change = (/** @type {string} */ seat) => (this.chosenDealer = Number(seat));
    const dealer = fieldView({ name: "first_dealer", label: _("First dealer"), value: String(this.firstDealer), change, options: Object.entries(names) }, { translate: "no" });
    return settingsView(this.draft, { opening: this.opening, more: [dealer, saveAsField(this.draft)] });
  }

  /** @param {string[]} names */
  openingView(names) {
    const { draft, faultsOfTotals } = this;
    const { way, showsFaults } = draft;
    const fields = way.sides.map((seats, side) => {
      const change = (/** @type {string} */ text) => (this.openingTexts[side] = text);
      const fault = showsFaults ? faultsOfTotals[side] : "";
      const field = { name: `opening_${side}`, label: playerName(nameOf(names, seats)), value: this.openingTexts[side] ?? "", change, fault };
      // A number pad has no minus sign.
      return fieldView(field, { inputmode: way.rules.scoring === "classic" ? "numeric" : "text" });
    });
    const reached = h("p", { class: showsFaults ? "error" : undefined }, _("A total has reached %(target)s already. Play to more, or with no end.", { target: way.rules.target ?? 0 }));
    if (showsFaults && this.isPastTarget) draft.unfolded.add("opening");
    const view = disclosure(
      _("Totals carried on from paper"),
      h("p", {}, _("Enter the totals so far.")),
      h("div", { class: "fields opening" }, fields),
      this.isPastTarget && h("div", { class: "advice", role: "status" }, reached, button(_("Play with no end"), () => draft.chooseTarget(null))),
    );
    return { ...view, props: { open: draft.unfolded.has("opening") } };
  }
}
