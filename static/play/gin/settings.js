// The settings and presets, as scorekeeper/gin/rules.py and wording/rule_choices.py declare them.

/**
 * @typedef {object} Setting
 * @property {"number" | "switch" | "list" | "amount"} kind
 * @property {string} label
 * @property {string | null} hint
 * @property {string[]} needs Names in NEEDS. The setting applies to a game of which all are true.
 * @property {"way" | "variant" | "length" | "bonuses" | "stakes" | "more"} part Where the form shows it.
 * @property {boolean} inPresets Whether a preset such as Traditional sets it.
 * @property {Record<string, string | null>} brief Its words for each value that has its own, and under `other` for the rest.
 * @property {number} low
 * @property {number} high
 * @property {boolean} optional
 * @property {Record<string, string>} options
 *
 * @typedef {{title: string, about: string, short: string | null, seating: string | null, players: number, rules: Rules}} Offer Its rules hold only what differs from the defaults.
 */

/**
 * Python fills this in when it serves the script. The texts are English, and `_` translates them.
 * @type {{
 *   defaults: Rules, settings: Record<string, Setting>, presets: Record<string, Rules>,
 *   wayOffers: Record<string, Offer>, presetOffers: Record<string, Offer>,
 *   money: {signs: Record<string, string[]>, vague: string[], hundredths: string[]},
 * }}
 */
export const DECLARED = /** @type {any} */ ("the declarations go here");

/** @type {Record<string, (way: Way) => boolean>} */
const NEEDS = {
  is_classic: ({ rules }) => rules.scoring === "classic",
  has_several_opponents: ({ players }) => players.length > 2,
  has_two_sides: ({ sides }) => sides.length === 2,
  has_one_column: ({ layout }) => layout.columns === 1,
  has_three_columns: ({ layout }) => layout.columns === 3,
  goes_out: (way) => !way.countsMelds,
  knocks: (way) => !way.countsMelds && way.rules.knock_limit > 0,
  has_upcard: (way) => way.usesUpcard,
  has_no_upcard: (way) => !way.usesUpcard,
  doubles_spades: (way) => way.usesUpcard && way.rules.spades_double,
  ends: (way) => !way.isRunningTally,
  has_box_bonus: ({ rules }) => rules.box_bonus > 0,
  deals_by_rule: (way) => way.dealsByRule,
};

/**
 * @param {string} name
 * @param {Way} way
 */
export function settingApplies(name, way) {
  return DECLARED.settings[name].needs.every((need) => NEEDS[need](way));
}

/** @param {Setting["part"][]} parts */
export function settingsIn(...parts) {
  return Object.keys(DECLARED.settings).filter((name) => parts.includes(DECLARED.settings[name].part));
}

/**
 * @param {string} name
 * @param {any} value
 */
export function isValueOf(name, value) {
  const { kind, low, high, optional, options } = DECLARED.settings[name];
  if (kind === "switch") return typeof value === "boolean";
  if (kind === "list") return Object.keys(options).includes(value);
  if (kind === "amount") return value === null || (typeof value === "string" && /^\d{1,6}(\.\d{1,6})?$/.test(value));
  return value === null ? optional : Number.isInteger(value) && value >= low && value <= high;
}
