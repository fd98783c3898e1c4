// The one form for the rules: of a new game, of a game in play and of a club night.
import { _, typedAmount } from "../../shared/i18n.js";
import { DECLARED, settingApplies, settingsIn } from "../gin/settings.js";
import { button, h, playerName } from "../views/element.js";
import { disclosure, fieldView } from "../views/fields.js";
import { stakesInBrief } from "../words/money_words.js";
import { settingInBrief } from "../words/rule_words.js";
import { presetSettings } from "./rules_draft.js";

/** @import { Offer } from "../gin/settings.js" */
/** @import { RulesDraft } from "./rules_draft.js" */

const COMMON_TARGETS = [150, 250];

/**
 * @param {RulesDraft} draft
 * @param {RuleChoice[]} saved
 * @param {() => void} [afterChoosing]
 */
export function savedRulesView(draft, saved, afterChoosing) {
  const isInForce = (/** @type {RuleChoice} */ { players, rules }) => players === draft.players && holds(draft, rules, Object.keys(DECLARED.settings));
  const choose = (/** @type {RuleChoice} */ choice) => {
    draft.chooseSaved(choice);
    afterChoosing?.();
  };
  const choices = saved.map((choice) => button(playerName(choice.name), () => choose(choice), { "aria-pressed": isInForce(choice) }));
  return saved.length > 0 && choiceGroup("saved", _("Your saved house rules"), h("div", { class: "options" }, choices));
}

/**
 * The common ways of play are offered at once, and the others behind “Other…”.
 * @param {RulesDraft} draft
 * @param {(offer: Offer) => boolean} [suits]
 */
export function waysView(draft, suits = () => true) {
  const offers = Object.entries(DECLARED.wayOffers).filter(([name, offer]) => !settingsIn("variant").includes(name) && suits(offer));
  const isRare = !DECLARED.wayOffers[draft.wayName].short;
  const common = offers.flatMap(([name, offer]) => {
    const choose = () => {
      draft.chooseWay(offer);
      draft.unfolded.delete("ways");
    };
    return offer.short ? [button(_(offer.short), choose, { "aria-pressed": name === draft.wayName })] : [];
  });
  const rare = offers.filter(([, offer]) => !offer.short).map(([name, offer]) => offerButton(offer, name === draft.wayName, () => draft.chooseWay(offer)));
  const showsRare = isRare || draft.unfolded.has("ways");
  const other = button(_("Other…"), () => draft.unfolded.add("ways"), { "aria-pressed": isRare, "aria-expanded": showsRare });
  return choiceGroup("ways", _("Players"), h("div", { class: "segments" }, common, other), showsRare && h("div", { class: "offers" }, rare));
}

/**
 * @param {RulesDraft} draft
 * @param {object} [options]
 * @param {boolean} [options.needsEnd] A club night's games must have a winner.
 * @param {BySeat} [options.opening]
 * @param {Child[]} [options.more] Further fields for the last part.
 * @returns {Child[]}
 */
export function settingsView(draft, { needsEnd = false, opening, more = [] } = {}) {
  const { way, rules, kept } = draft;
  const clash = draft.clash(opening);
  const fields = (/** @type {Parameters<typeof settingsIn>[0]} */ part) => {
    const shown = settingsIn(part).filter((name) => settingApplies(name, way) || name === clash?.setting);
    return h("div", { class: "fields" }, shown.map((name) => settingField(draft, name)));
  };
  const inBrief = (/** @type {Parameters<typeof settingsIn>[0]} */ part) => settingsIn(part).flatMap((name) => settingInBrief(name, way)).join(", ");
  const presets = rules.scoring === "classic" ? Object.values(DECLARED.presetOffers) : [];
  const stakes = stakesInBrief(rules, draft.currency).join(" · ");
  const hasUsualBonuses = holds(draft, DECLARED.wayOffers[draft.wayName].rules, settingsIn("bonuses"));
  const hasUsualOthers = holds(draft, DECLARED.wayOffers[draft.wayName].rules, settingsIn("more"));
  return [
    lengthView(draft, needsEnd, fields("length")),
    h("div", { class: "disclosures", key: "variants" }, settingsIn("variant").map((name) => variantSwitch(draft, name, name === clash?.variant && clash.text))),
    kept && keptView(draft, kept),
    h(
      "div",
      { class: "disclosures", key: "parts" },
      partView(
        hasUsualBonuses ? _("Standard bonuses") : _("House bonuses"),
        inBrief("bonuses"),
        h("div", { class: "offers" }, presets.map((offer) => offerButton(offer, holds(draft, offer.rules, presetSettings()), () => draft.choosePreset(offer)))),
        fields("bonuses"),
      ),
      partView(stakes || _("No stake"), _("Play for money"), fields("stakes")),
      partView(_("More house rules"), (!hasUsualOthers && inBrief("more")) || _("Ties, shutouts, who deals"), fields("more"), ...more),
    ),
  ];
}

/** @param {RulesDraft} draft */
export function saveAsField(draft) {
  const field = { name: "save_as", label: _("Save these rules as"), hint: _("A name, to choose them by later"), value: draft.saveAs };
  return fieldView({ ...field, change: (text) => (draft.saveAs = text), fault: draft.showsFaults ? draft.faults.save_as : "" }, { dir: "auto" });
}

/**
 * @param {RulesDraft} draft
 * @param {boolean} needsEnd
 * @param {View} fields
 */
function lengthView(draft, needsEnd, fields) {
  const { target, round_limit: limit } = draft.rules;
  const first = DECLARED.wayOffers[draft.wayName].rules.target ?? DECLARED.defaults.target;
  const offered = [first, ...COMMON_TARGETS, ...(needsEnd ? [] : [null])];
  const isOwn = limit !== null || !offered.includes(target);
  if (isOwn) draft.unfolded.add("length");
  const choices = offered.map((choice) => button(choice ?? _("No end"), () => draft.chooseTarget(choice), { "aria-pressed": choice === target && !limit }));
  const showsFields = draft.unfolded.has("length");
  const other = button("…", () => draft.unfolded.add("length"), { "aria-label": _("Another target, or a number of rounds"), "aria-pressed": isOwn, "aria-expanded": showsFields });
  const lacksEnd = needsEnd && draft.way.isRunningTally && h("p", { class: "error", role: "alert" }, _("A night's games need an end. Give a target or a number of rounds."));
  return choiceGroup("length", _("Play to"), h("div", { class: "segments" }, choices, other), showsFields && fields, lacksEnd);
}

/**
 * @param {RulesDraft} draft
 * @param {string} name
 * @param {string | false} clash
 */
function variantSwitch(draft, name, clash) {
  const { title, about } = DECLARED.wayOffers[name];
  const label = h("span", {}, h("b", {}, _(title)), " ", h("small", {}, _(about)));
  const control = button(label, () => draft.toggleVariant(name), { class: "switch", role: "switch", "aria-checked": draft.rules[name] });
  return h("div", {}, control, clash && h("p", { class: "error", role: "alert" }, clash));
}

/**
 * @param {RulesDraft} draft
 * @param {NonNullable<RulesDraft["kept"]>} kept
 */
function keptView(draft, { rules, names }) {
  const settings = names.map((name) => _(DECLARED.settings[name].label)).join(", ");
  const overwrite = button(_("Use the usual figures"), () => draft.overwrite(rules, names));
  return h("div", { class: "advice", role: "status", key: "kept" }, h("p", {}, _("What you entered was kept: %(settings)s.", { settings })), overwrite);
}

/**
 * @param {RulesDraft} draft
 * @param {string} name
 */
function settingField(draft, name) {
  const { kind, label, hint, options } = DECLARED.settings[name];
  const value = draft.rules[name];
  const change = (/** @type {string | boolean} */ entry) => draft.type(name, entry);
  const field = { name, label: _(label), hint: hint && _(hint), fault: draft.showsFaults ? draft.faults[name] : "", value, change };
  if (kind === "switch") return fieldView(field);
  if (kind === "list") return fieldView({ ...field, options: Object.entries(options).map(([option, text]) => [option, _(text)]) });
  // A number pad has no currency sign, so an amount gets the whole keyboard.
  if (kind === "amount") return fieldView({ ...field, value: draft.typed[name] ?? typedAmount(value ?? "") }, { autocapitalize: "off" });
  return fieldView({ ...field, value: draft.typed[name] ?? String(value ?? "") }, { inputmode: "numeric" });
}

/**
 * @param {string} title
 * @param {string} about
 * @param {Child[]} content
 */
function partView(title, about, ...content) {
  return disclosure([title, " ", h("small", { class: "brief" }, about)], ...content);
}

/**
 * @param {string} key
 * @param {string} title
 * @param {Child[]} content
 */
function choiceGroup(key, title, ...content) {
  return h("fieldset", { class: "choices", key }, h("legend", {}, title), content);
}

/**
 * @param {Offer} offer
 * @param {boolean} isCurrent
 * @param {() => void} choose
 */
function offerButton({ title, about }, isCurrent, choose) {
  return button([h("b", {}, _(title)), " ", h("small", {}, _(about))], choose, { "aria-pressed": isCurrent });
}

/**
 * Whether the draft has these rules' values for some settings.
 * @param {RulesDraft} draft
 * @param {Rules} rules They need hold only what differs from the defaults.
 * @param {string[]} names
 */
function holds(draft, rules, names) {
  const given = { ...DECLARED.defaults, ...rules };
  return names.every((name) => draft.rules[name] === given[name]);
}
