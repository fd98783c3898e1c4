// The fields for a game's rules and opening totals, made from the settings' declarations.
import { _ } from "../../shared/i18n.js";
import { MAX_OPENING, clashOf } from "../gin/checking.js";
import { DECLARED, isValueOf, settingApplies, settingsIn } from "../gin/settings.js";
import { wayFor } from "../gin/ways/choose_way.js";
import { button, h, playerName } from "../views/element.js";
import { disclosure, fieldView } from "../views/fields.js";
import { nameOf } from "../words/names.js";

/** @import { Offer } from "../gin/settings.js" */

export class RulesForm {
  /**
   * @param {Rules} rules
   * @param {number[]} [opening] By side.
   */
  constructor(rules, opening = []) {
    /** The rules, with the last valid value that was typed for each setting. */
    this.rules = rules;
    /** @type {Record<string, string>} What was typed, by setting. */
    this.texts = {};
    /** @type {string[]} By side. */
    this.openingTexts = opening.map((total) => (total ? String(total) : ""));
    /** @type {Record<string, string>} By field. */
    this.faults = {};
  }

  /**
   * Takes some settings from other rules, in place of what was typed for them.
   * @param {Rules} rules They need hold only what differs from the defaults.
   * @param {string[]} names
   */
  take(rules, names) {
    const given = { ...DECLARED.defaults, ...rules };
    this.rules = { ...this.rules, ...Object.fromEntries(names.map((name) => [name, given[name]])) };
    for (const name of names) delete this.texts[name];
    this.faults = {};
  }

  /**
   * @param {string[]} players
   * @returns {Pick<Game, "rules" | "opening"> | undefined} nothing if it has found faults
   */
  read(players) {
    const way = wayFor({ players, rules: this.rules });
    const typed = Object.entries(this.texts).filter(([name]) => settingApplies(name, way));
    const faults = typed.map(([name, text]) => [name, faultOfSetting(name, text)]);
    const totals = way.sides.map((seats, side) => wholeNumberIn(this.openingTexts[side] ?? "") ?? 0);
    const outOfRange = _("Enter a whole number from %(low)s to %(high)s.", { low: -MAX_OPENING, high: MAX_OPENING });
    faults.push(...totals.map((total, side) => [`opening_${side}`, Math.abs(total) <= MAX_OPENING ? "" : outOfRange]));
    const opening = Object.fromEntries(way.sides.flatMap(([seat], side) => (totals[side] ? [[seat, totals[side]]] : [])));
    const clash = clashOf({ players, rules: this.rules, opening });
    this.faults = Object.fromEntries([clash ? [clash.setting, clash.text] : [], ...faults].filter(([, fault]) => fault));
    if (Object.keys(this.faults).length) return undefined;
    // A couple who carry over years of points are past any target, so they need a running tally.
    const isPastTarget = this.rules.target !== null && totals.some((total) => total >= this.rules.target);
    return { rules: isPastTarget ? { ...this.rules, target: null } : this.rules, opening };
  }

  /** @param {string[]} players */
  settingsView(players) {
    const way = wayFor({ players, rules: this.rules });
    const fields = (/** @type {string[]} */ names) => {
      const shown = names.filter((name) => settingApplies(name, way) || name in this.faults);
      return h("div", { class: "fields" }, shown.map((name) => this.settingField(name)));
    };
    const presets = way.rules.scoring === "classic" ? Object.entries(DECLARED.presetOffers) : [];
    return [
      h("div", { class: "offers" }, presets.map(([name, offer]) => this.presetButton(offer, name === "tally" ? settingsIn("length") : ["preset", ...settingsIn("preset")]))),
      fields(settingsIn("variant", "length", "preset", "other")),
      disclosure(_("Stakes and extra boxes"), fields(settingsIn("money"))),
    ];
  }

  /** @param {string[]} players */
  openingView(players) {
    const way = wayFor({ players, rules: this.rules });
    const fields = way.sides.map((seats, side) => {
      const name = `opening_${side}`;
      const change = (/** @type {string} */ text) => (this.openingTexts[side] = text);
      const field = { name, label: playerName(nameOf(players, seats)), value: this.openingTexts[side] ?? "", change, fault: this.faults[name] };
      return fieldView(field, { inputmode: way.endsBelowZero || way.countsMelds ? "text" : "numeric" });
    });
    const { target } = this.rules;
    return [
      h("p", {}, _("Enter the totals so far.")),
      h("div", { class: "fields" }, fields),
      target && h("p", { class: "soft" }, _("If a total is already %(target)s or more, you go on as a running tally, with no target.", { target })),
    ];
  }

  /**
   * @param {Offer} offer
   * @param {string[]} names The settings that it is about.
   */
  presetButton({ title, about, rules }, names) {
    const given = { ...DECLARED.defaults, ...rules };
    const isCurrent = names.every((name) => name === "preset" || given[name] === this.rules[name]);
    return offerButton(_(title), _(about), isCurrent, () => this.take(rules, names));
  }

  /** @param {string} name */
  settingField(name) {
    const { kind, label, hint, options } = DECLARED.settings[name];
    const field = { name, label: _(label), hint: hint && _(hint), fault: this.faults[name], value: this.rules[name] };
    const choose = (/** @type {unknown} */ value) => (this.rules = { ...this.rules, [name]: value });
    if (kind === "switch") return fieldView({ ...field, change: choose });
    if (kind === "list") return fieldView({ ...field, change: choose, options: Object.entries(options).map(([option, text]) => [option, _(text)]) });
    const type = (/** @type {string} */ text) => {
      this.texts[name] = text;
      if (!faultOfSetting(name, text)) choose(valueIn(name, text));
    };
    return fieldView({ ...field, value: this.texts[name] ?? String(field.value ?? ""), change: type }, { inputmode: kind === "amount" ? "decimal" : "numeric" });
  }
}

/**
 * @param {string} title
 * @param {string} about
 * @param {boolean} isCurrent
 * @param {() => void} choose
 */
export function offerButton(title, about, isCurrent, choose) {
  return button([h("b", {}, title), " ", h("small", {}, about)], choose, { "aria-pressed": isCurrent });
}

/**
 * @param {string} name
 * @param {string} text
 */
function valueIn(name, text) {
  if (DECLARED.settings[name].kind === "number") return wholeNumberIn(text);
  const amount = text.trim().replace(",", ".").replace(/^\./, "0.");
  return Number(amount) === 0 ? null : amount;
}

/**
 * @param {string} name
 * @param {string} text
 */
function faultOfSetting(name, text) {
  const { kind, low, high } = DECLARED.settings[name];
  const isValue = isValueOf(name, valueIn(name, text));
  if (kind === "number") return isValue ? "" : _("Enter a whole number from %(low)s to %(high)s.", { low, high });
  // Three digits after the mark could be thousands.
  const isAmbiguous = /^[1-9]\d{0,2}[.,]\d{3}$/.test(text.trim());
  return isValue && !isAmbiguous ? "" : _("Enter an amount such as 0.05, with no currency sign and no mark for thousands.");
}

/**
 * The number may have a separator before each three digits.
 * @param {string} text
 * @returns {number | null} null for no text, and NaN for any other that is no whole number
 */
function wholeNumberIn(text) {
  const typed = text.trim().replace("−", "-");
  if (!typed) return null;
  return /^[-+]?(\d+|\d{1,3}([\s,.']\d{3})+)$/.test(typed) ? Number(typed.replace(/[\s,.']/g, "")) : NaN;
}
