// Numbers and money as people type them. tests/script/test_amounts.py holds `readAmount` equal to
// scorekeeper/web/money/amounts.py.
import { _, moneySample } from "../../shared/i18n.js";
import { DECLARED } from "../gin/settings.js";

const AMOUNT_LIMIT = 1_000_000;
const MAX_PLACES = 6;
const SIGN_AND_NUMBER = /^([^\d\s.,+\-−]*)(?:\.\s|\s)?([.,]?\d(?:[\d.,'’ ]*\d)?)\s?([^\d\s.,+\-−]*)\.?$/;
const UNGROUPED = /^(?<whole>\d*)(?:[.,](?<fraction>\d+))?$/;
const GROUPED = /^(?<whole>[1-9]\d{0,2}(?<mark>[.,'’ ])(?:\d{2,3}\k<mark>)*\d{3})(?:(?!\k<mark>)[.,](?<fraction>\d+))?$/;

/**
 * Thousands may be marked as in any locale: 412,350, 412.350 or 412 350.
 * @param {string} text
 * @returns {number | null} null for no text, and NaN for any other that is no whole number
 */
export function wholeNumberIn(text) {
  const typed = text.normalize("NFKC").trim().replace("−", "-");
  if (!typed) return null;
  return /^[-+]?(\d+|[1-9]\d{0,2}([ ,.'’])\d{3}(\2\d{3})*)$/.test(typed) ? Number(typed.replace(/[ ,.'’]/g, "")) : NaN;
}

/**
 * @param {number} number NaN is in no range.
 * @param {number} low
 * @param {number} high
 */
export function faultOfRange(number, low, high) {
  return number >= low && number <= high ? "" : _("Enter a whole number from %(low)s to %(high)s.", { low, high });
}

/**
 * @param {string} text Such as 0.05, $0.25, 0,05 € or 10p.
 * @param {string | null} usual The currency that is in use, which a sign such as $ then stands for.
 * @returns {{amount: string | null, currency: string | null, fault?: undefined} | {fault: string}} An amount of zero is none.
 */
export function readAmount(text, usual) {
  const noAmount = { fault: _("Write an amount of money, such as 0.05, $0.25 or 0,05 €.") };
  if (!text.trim()) return { amount: null, currency: null };
  const [, before, number, after] = SIGN_AND_NUMBER.exec(withCodeForSign(plainText(text).replace(/^\+/, ""), usual)) ?? [];
  if (!number || (before && after)) return noAmount;
  const { hundredths } = DECLARED.money;
  const [sign, currencies] = [before || after, currenciesOf(before || after)];
  // A single letter means cents only after the figures. Before them it is more likely a typing error.
  if (!currencies || (hundredths.includes(before) && before !== "¢")) return noAmount;
  const currency = usual && currencies.includes(usual) ? usual : (currencies[0] ?? null);
  const [ungrouped, grouped] = [UNGROUPED, GROUPED].map((pattern) => pattern.exec(number)?.groups);
  const code = currency ?? usual;
  const hasCents = !code || /1\D0/.test(moneySample(code));
  if (ungrouped && grouped && hasCents) {
    const small = number.endsWith("0") ? number.slice(0, -1) : `${number}0`;
    return { fault: _("“%(typed)s” can be read in two ways. Write %(large)s, or %(small)s.", { typed: number, large: number.replace(/\D/, ""), small }) };
  }
  const { whole, fraction = "" } = grouped ?? ungrouped ?? {};
  if (whole === undefined) return noAmount;
  const places = fraction.length + (hundredths.includes(sign) ? 2 : 0);
  const size = Number(whole.replace(/\D/g, "") + fraction) / 10 ** places;
  if (size >= AMOUNT_LIMIT) return { fault: _("The amount must be less than %(limit)s.", { limit: AMOUNT_LIMIT }) };
  if (places > MAX_PLACES) return { fault: _("An amount has at most %(max)d decimal places.", { max: MAX_PLACES }) };
  return { amount: size ? size.toFixed(places) : null, currency };
}

/** @param {string} text */
function plainText(text) {
  return text.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");
}

/**
 * The sign that the app itself shows may be in no table, or have a space in it, as F CFA has.
 * @param {string} text
 * @param {string | null} currency
 */
function withCodeForSign(text, currency) {
  const sign = plainText(moneySample(currency).replace(/1(\D0+)?/, ""));
  const isSigned = currency && /^[\d\s.,'’]+$/.test(text.replace(sign, ""));
  return isSigned ? text.replace(sign, currency.toLowerCase()) : text;
}

/**
 * @param {string} sign
 * @returns {string[] | undefined} the likeliest first, none for a vague sign such as kr, and nothing if it is no sign
 */
function currenciesOf(sign) {
  const { signs, vague } = DECLARED.money;
  if (vague.includes(sign)) return [];
  if (Object.keys(signs).includes(sign)) return signs[sign];
  return Intl.supportedValuesOf("currency").includes(sign.toUpperCase()) ? [sign.toUpperCase()] : undefined;
}
