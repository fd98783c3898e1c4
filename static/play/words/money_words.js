// Stakes, and what a game is worth, as scorekeeper/wording/money_words.py says them.
import { _, money } from "../../shared/i18n.js";
import { asDecimal, debtsBetweenParties, netsOf } from "../gin/stakes.js";
import { nameOf } from "./names.js";

/**
 * Only Settle up says who owes whom, because only it knows what has been paid.
 * @param {Sheet} sheet
 * @param {string[]} names
 */
export function describeWorth(sheet, names) {
  const debts = debtsBetweenParties(sheet);
  if (debts.length > 1) return [_("Worth: %(nets)s.", { nets: describeNets(sheet.way, netsOf(sheet), names) })];
  return debts.map(({ payee, amount }) => _("Worth %(amount)s to %(payee)s.", { payee: nameOf(names, payee), amount: money(asDecimal(amount)) }));
}

/**
 * Returns a text such as “Ann +12.00, Bob −12.00”. Partners have one figure.
 * @param {Way} way
 * @param {bigint[]} nets By seat.
 * @param {string[]} names
 */
export function describeNets(way, nets, names) {
  const described = way.sides.flatMap((seats, side) => way.parties(side)).map((party) => {
    const net = party.reduce((total, seat) => total + nets[seat], BigInt(0));
    const sign = net < 0 ? "−" : "+";
    return `${nameOf(names, party)} ${net ? sign : ""}${money(asDecimal(net).replace("-", ""))}`;
  });
  return described.join(", ");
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
