// A game's way of play and its rules in a few words, as scorekeeper/wording/rule_words.py says them.
import { _, ngettext } from "../../shared/i18n.js";
import { DECLARED, settingApplies } from "../gin/settings.js";
import { listedWay, wayFor } from "../gin/ways/choose_way.js";
import { RUN_CARD_POINTS, SET_CARD_POINTS } from "../gin/ways/meld_scoring.js";
import { stakesInBrief } from "./money_words.js";

/**
 * Two players' Oklahoma is just “Oklahoma”, and four's is “Partners, Oklahoma”.
 * @param {Pick<Game, "players" | "rules">} game
 */
export function wayTitle({ players, rules }) {
  const { name } = listedWay(rules, players.length);
  const variants = ["oklahoma", "hollywood"].filter((variant) => rules[variant]);
  const names = name === "classic" && variants.length ? variants : [name, ...variants];
  return names.map((offer) => _(DECLARED.wayOffers[offer].title)).join(", ");
}

/** @param {Rules} rules */
export function describeGoal({ target, round_limit: limit }) {
  if (target && limit > 1) return ngettext("to %(target)d or %(num)s round", "to %(target)d or %(num)s rounds", limit, { target });
  if (limit) return ngettext("%(num)s round", "%(num)s rounds", limit);
  return target ? _("to %(target)d", { target }) : _("running tally");
}

/**
 * Every setting that bears on the game's score.
 * @param {Pick<Game, "players" | "rules">} game
 */
export function rulesInBrief(game) {
  const way = wayFor(game);
  return [describeGoal(game.rules), ...Object.keys(DECLARED.settings).flatMap((name) => settingInBrief(name, way)), ...stakesInBrief(game.rules)];
}

/**
 * @param {string} name
 * @param {Way} way
 * @returns {string[]}
 */
export function settingInBrief(name, way) {
  const value = way.rules[name];
  if (name === "target" && value && way.endsBelowZero) return [_("−%(target)d ends it too", { target: value })];
  if (name === "gin_bonus" && way.countsMelds) {
    return [
      _("runs %(points)d a card", { points: RUN_CARD_POINTS }),
      _("sets %(points)d a card", { points: SET_CARD_POINTS }),
      _("all melded %(bonus)d", { bonus: value }),
    ];
  }
  const { brief } = DECLARED.settings[name];
  const text = value !== null && settingApplies(name, way) && brief[value in brief ? value : "other"];
  return text ? [_(text, { value })] : [];
}
