// Stakes, and what a game is worth, as scorekeeper/wording/money_words.py says them.
import { _, money } from "../../shared/i18n.js";
import { debtsBetweenParties } from "../gin/stakes.js";
import { nameOf } from "./names.js";

/**
 * Only Settle up says who owes whom, because only it knows what has been paid.
 * @param {Sheet} sheet
 * @param {string[]} names
 */
export function describeWorth(sheet, names) {
  const debts = debtsBetweenParties(sheet);
  return debts.map((debt) => {
    const values = { payer: nameOf(names, debt.payer), payee: nameOf(names, debt.payee), amount: money(debt.amount) };
    return debts.length > 1 ? _("Worth %(amount)s to %(payee)s against %(payer)s.", values) : _("Worth %(amount)s to %(payee)s.", values);
  });
}

/**
 * Returns phrases such as “$0.05 a point”.
 * @param {Rules} rules
 * @param {string | null} [currency] By default it is the group's.
 * @returns {string[]}
 */
export function stakesInBrief({ stake, game_stake, target, round_limit }, currency) {
  return [
    stake && _("%(value)s a point", { value: money(stake, currency) }),
    game_stake && (target || round_limit) && _("%(value)s a game", { value: money(game_stake, currency) }),
  ].filter(Boolean);
}

/**
 * @param {Rules} rules
 * @param {string | null} [currency]
 */
export function describeStakes(rules, currency) {
  const stakes = stakesInBrief(rules, currency).join(" · ");
  return stakes && _("Playing for %(stakes)s.", { stakes });
}
