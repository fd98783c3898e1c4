// The rules as they are being chosen. A tap on Traditional, say, leaves a gin bonus that a person has typed.
import { _ } from "../../shared/i18n.js";
import { clashOf } from "../gin/checking.js";
import { DECLARED, isValueOf, settingApplies, settingsIn } from "../gin/settings.js";
import { listedWay, wayFor } from "../gin/ways/choose_way.js";
import { cleanName, faultOfName } from "../words/names.js";
import { readAmount, wholeNumberIn } from "../words/typed_numbers.js";

/** @import { Offer } from "../gin/settings.js" */

export class RulesDraft {
  /**
   * @param {Pick<RuleChoice, "rules" | "players">} start
   * @param {{currency: string | null, isFixed: boolean}} money If the currency is not fixed, a typed sign changes it.
   */
  constructor({ rules, players }, money) {
    /** The last valid value of each setting. */
    this.rules = rules;
    this.players = players;
    this.money = money;
    /** @type {Record<string, string | boolean>} What a person has put in each field, by setting. */
    this.typed = {};
    /** @type {{rules: Rules, names: string[]} | undefined} The typed settings for which the last tap had other values. */
    this.kept = undefined;
    /** Until a target is chosen, it goes with the way of play: 125 for partners, and 150 for Oklahoma. */
    this.hasOwnTarget = false;
    this.saveAs = "";
    /** A field that is half typed is no fault, so faults show only once someone has tried to go on. */
    this.showsFaults = false;
    /** @type {Set<string>} The parts of the form that a tap has unfolded. */
    this.unfolded = new Set();
  }

  get way() {
    return wayFor({ players: Array(this.players).fill(""), rules: this.rules });
  }

  get wayName() {
    return listedWay(this.rules, this.players).name;
  }

  /** The currency that a stake was typed in, if any. */
  get currency() {
    const amounts = settingsIn("stakes").map((name) => readAmount(String(this.typed[name] ?? ""), this.money.currency));
    return amounts.map((read) => (read.fault === undefined ? read.currency : null)).find(Boolean) ?? null;
  }

  /** @returns {Record<string, string>} by field */
  get faults() {
    const { way } = this;
    const typed = Object.keys(this.typed).filter((name) => settingApplies(name, way));
    const faults = typed.map((name) => [name, this.read(name).fault]);
    const nameFault = this.saveAs.trim() && faultOfName(cleanName(this.saveAs), []);
    return Object.fromEntries([...faults, ["save_as", nameFault]].filter(([, fault]) => fault));
  }

  /** What the group keeps besides the game: the currency, and these rules if they were given a name. */
  get groupChoices() {
    const { rules, players, currency } = this;
    return { currency, saved: this.saveAs.trim() ? [{ name: cleanName(this.saveAs), players, rules }] : [] };
  }

  /** @param {BySeat} [opening] */
  clash(opening = {}) {
    return clashOf({ players: this.way.players, rules: this.rules, opening });
  }

  /**
   * Whether the rules can be played. If not, the form shows why.
   * @param {BySeat} [opening]
   */
  check(opening) {
    this.showsFaults = true;
    return !Object.keys(this.faults).length && !this.clash(opening);
  }

  /**
   * @param {string} name
   * @param {string | boolean} entry
   */
  type(name, entry) {
    this.typed[name] = entry;
    this.hasOwnTarget ||= name === "target";
    this.kept = undefined;
    const { value, fault } = this.read(name);
    if (!fault) this.rules = { ...this.rules, [name]: value };
  }

  /** @param {number | null} target With none, the game has no end at all. */
  chooseTarget(target) {
    this.overwrite({ target }, target ? ["target"] : settingsIn("length"));
    this.hasOwnTarget = true;
  }

  /** @param {string} name */
  toggleVariant(name) {
    this.withUsualTarget(() => this.overwrite({ [name]: !this.rules[name] }, [name]));
  }

  /** @param {Offer} offer */
  chooseWay({ rules, players }) {
    const keepsFigures = (rules.scoring ?? "classic") === this.rules.scoring;
    this.withUsualTarget(() => {
      this.take(rules, ["preset", ...settingsIn("way"), ...(keepsFigures ? [] : settingsIn("bonuses", "more"))]);
      this.players = players;
    });
  }

  /** @param {Offer} offer */
  choosePreset({ rules }) {
    this.take(rules, ["preset", ...presetSettings()]);
  }

  /** @param {RuleChoice} saved */
  chooseSaved({ rules, players }) {
    this.take(rules, Object.keys(DECLARED.defaults));
    this.players = players;
    this.hasOwnTarget = true;
  }

  /**
   * Takes some settings from other rules, except those that were typed.
   * @param {Rules} rules They need hold only what differs from the defaults.
   * @param {string[]} names
   */
  take(rules, names) {
    const given = { ...DECLARED.defaults, ...rules };
    const kept = names.filter((name) => name in this.typed && this.rules[name] !== given[name]);
    this.overwrite(rules, names.filter((name) => !kept.includes(name)));
    this.kept = kept.length ? { rules, names: kept } : undefined;
  }

  /**
   * @param {Rules} rules
   * @param {string[]} names
   */
  overwrite(rules, names) {
    const given = { ...DECLARED.defaults, ...rules };
    this.rules = { ...this.rules, ...Object.fromEntries(names.map((name) => [name, given[name]])) };
    for (const name of names) delete this.typed[name];
    this.kept = undefined;
  }

  /** @param {() => void} change */
  withUsualTarget(change) {
    const wasUsual = !this.hasOwnTarget && this.rules.target === this.usualTarget();
    change();
    if (wasUsual) this.rules = { ...this.rules, target: this.usualTarget() };
  }

  /** @returns {number} */
  usualTarget() {
    return DECLARED.wayOffers[this.rules.oklahoma ? "oklahoma" : this.wayName].rules.target ?? DECLARED.defaults.target;
  }

  /**
   * @param {string} name
   * @returns {{value?: unknown, fault?: string}}
   */
  read(name) {
    const [entry, { kind, low, high }] = [this.typed[name], DECLARED.settings[name]];
    if (kind === "number") {
      const value = wholeNumberIn(String(entry));
      return isValueOf(name, value) ? { value } : { fault: _("Enter a whole number from %(low)s to %(high)s.", { low, high }) };
    }
    if (kind !== "amount") return { value: entry };
    const { currency, isFixed } = this.money;
    const read = readAmount(String(entry), currency);
    if (read.fault !== undefined) return read;
    if (!isFixed || !currency || (read.currency ?? currency) === currency) return { value: read.amount };
    return { fault: _("This group counts in %(currency)s. Leave out the sign, or change the currency under Settle up.", { currency }) };
  }
}

export function presetSettings() {
  return Object.keys(DECLARED.settings).filter((name) => DECLARED.settings[name].inPresets);
}
