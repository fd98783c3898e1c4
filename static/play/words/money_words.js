// Stakes, and what a game is worth, as scorekeeper/wording/money_words.py says them.
import { _, language } from "../../shared/i18n.js";
import { debtsBetweenParties } from "../gin/stakes.js";
import { nameOf } from "./names.js";

/** @typedef {string | null | undefined} Currency */

/**
 * Only Settle up says who owes whom, because only it knows what has been paid.
 * @param {Sheet} sheet
 * @param {string[]} names
 * @param {Currency} currency
 */
export function describeWorth(sheet, names, currency) {
  const debts = debtsBetweenParties(sheet);
  return debts.map((debt) => {
    const values = { payer: nameOf(names, debt.payer), payee: nameOf(names, debt.payee), amount: formatMoney(debt.amount, currency) };
    return debts.length > 1 ? _("Worth %(amount)s to %(payee)s against %(payer)s.", values) : _("Worth %(amount)s to %(payee)s.", values);
  });
}

/**
 * Such as “$0.05 a point”.
 * @param {Rules} rules
 * @param {Currency} currency
 * @returns {string[]}
 */
export function stakesInBrief({ stake, game_stake, target, round_limit }, currency) {
  return [
    stake && _("%(value)s a point", { value: formatMoney(stake, currency) }),
    game_stake && (target || round_limit) && _("%(value)s a game", { value: formatMoney(game_stake, currency) }),
  ].filter(Boolean);
}

/**
 * @param {Rules} rules
 * @param {Currency} currency
 */
export function describeStakes(rules, currency) {
  const stakes = stakesInBrief(rules, currency).join(" · ");
  return stakes && _("Playing for %(stakes)s.", { stakes });
}

/**
 * @param {string} amount
 * @param {Currency} currency
 */
function formatMoney(amount, currency) {
  /** @type {Intl.NumberFormatOptions} */
  const style = currency ? { style: "currency", currency } : { minimumFractionDigits: 2 };
  // Three decimal places could be read as thousands.
  const places = /^[1-9]\d{0,2}\.\d{3}$/.test(String(Number(amount))) ? { minimumFractionDigits: 4 } : {};
  return Number(amount).toLocaleString(language(), { ...style, ...places, maximumFractionDigits: 6 });
}
