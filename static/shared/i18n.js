// Wording in the reader's language, as scorekeeper/i18n.py does it and from the same catalogue.
// In a sentence, %(name)s shows a number with separators, and %(name)d without.

/** @typedef {Record<string, string | number>} Values */

/**
 * @typedef {object} Catalogue
 * @property {string} language
 * @property {Record<string, string | Record<string, string>>} texts By English text. A plural has a form for each of its language's categories.
 */

const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;
const CONTEXT_END = "\u0004";

/** @type {Catalogue} */
let catalogue = { language: "en", texts: {} };

/** @param {Catalogue} chosen */
export function useCatalogue(chosen) {
  catalogue = chosen;
  document.documentElement.lang = chosen.language;
}

/** Samples of how the server writes numbers. The script copies them, since a browser's own formats differ in places. */
let samples = { number: "1,000,000,000,000,000,000", money: "1.00", point: "." };

/** @param {typeof samples | undefined} given */
export function useSamples(given) {
  samples = given ?? samples;
}

/** @type {string | null} A currency that no server has given a sample of. */
let ownCurrency = null;

/** @param {string | null} code */
export function useCurrency(code) {
  ownCurrency = code;
}

/**
 * How an amount of 1 is written.
 * @param {string | null} [currency] By default it is the group's.
 */
export function moneySample(currency = null) {
  const code = currency ?? ownCurrency;
  return code ? (1).toLocaleString(language(), { style: "currency", currency: code, numberingSystem: "latn" }) : samples.money;
}

/**
 * An amount as it would be typed, so that it reads in one way only.
 * @param {string} amount
 */
export function typedAmount(amount) {
  return unlikeThousands(amount).replace(".", samples.point);
}

export function language() {
  return catalogue.language;
}

/**
 * @param {string} text
 * @param {Values} [values]
 */
export function _(text, values = {}) {
  const found = catalogue.texts[text];
  return fill(typeof found === "string" ? found : text, values);
}

/**
 * Translates a short English text that other languages word differently from place to place.
 * @param {string} context
 * @param {string} text
 */
export function pgettext(context, text) {
  const found = catalogue.texts[context + CONTEXT_END + text];
  return typeof found === "string" ? found : text;
}

/**
 * The sentence gets the count as `num`.
 * @param {string} singular
 * @param {string} plural
 * @param {number} num
 * @param {Values} [values]
 */
export function ngettext(singular, plural, num, values = {}) {
  const forms = catalogue.texts[singular];
  let text = num === 1 ? singular : plural;
  if (typeof forms === "object") text = forms[new Intl.PluralRules(language()).select(num)] ?? forms.other;
  return fill(text, { num, ...values });
}

/**
 * Spells a number with separators and a true minus sign.
 * @param {number} number
 */
export function figure(number) {
  const digits = [...String(Math.abs(number))];
  let written = "";
  for (const character of [...samples.number].reverse()) {
    if (digits.length) written = (/\d/.test(character) ? digits.pop() : character) + written;
  }
  return number < 0 ? `−${written}` : written;
}

/**
 * The amount is never rounded, and has at least the currency's decimal places.
 * @param {string} amount A decimal that is not negative.
 * @param {string | null} [currency]
 */
export function money(amount, currency) {
  const [whole, fraction = ""] = amount.split(".");
  const [, before, zeros = "", after] = /^([^1]*)1(?:\D(0+))?(.*)$/.exec(moneySample(currency)) ?? [];
  const [, places] = unlikeThousands(`${whole}.${fraction.replace(/0+$/, "").padEnd(zeros.length, "0")}`).split(".");
  return before + figure(Number(whole)) + (places && samples.point + places) + after;
}

/**
 * 1.250 could be read as thousands, so it becomes 1.2500.
 * @param {string} amount
 */
function unlikeThousands(amount) {
  return /^[1-9]\d{0,2}\.\d{3}$/.test(amount) ? `${amount}0` : amount;
}

/** @param {number} number */
export function signed(number) {
  return number > 0 ? `+${figure(number)}` : figure(number);
}

/**
 * Keeps a right-to-left name from reordering the words and figures around it.
 * @param {string} text
 */
export function isolated(text) {
  return RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;
}

/**
 * @param {string} text
 * @param {Values} values
 */
function fill(text, values) {
  return text.replace(/%\((\w+)\)([sd])|%%/g, (whole, name, kind) => {
    if (!name) return "%";
    const value = values[name];
    if (typeof value === "string") return isolated(value);
    return kind === "s" ? figure(value) : String(value);
  });
}
