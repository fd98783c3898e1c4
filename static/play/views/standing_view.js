// Who is ahead, as templates/shared/standing.html and scorekeeper/web/common/standing.py have it.
import { _, figure, language } from "../../shared/i18n.js";
import { named } from "../words/round_words.js";
import { h, playerName } from "./element.js";

/** Five wins in eight are 62%, as Python rounds. */
const AS_ON_SERVER = /** @type {Intl.NumberFormatOptions} */ ({ style: "percent", roundingMode: "halfEven" });

/** @param {Overall} standing */
export function standingView(standing) {
  const { names, figures, rates, points } = standing;
  const total = points && h("p", { class: "grand-total" }, playerName(_("Points: %(points)s", { points: describeStanding({ names, figures: points }) })));
  if (names.length > 2) {
    const percent = (/** @type {number | null} */ rate) => rate?.toLocaleString(language(), AS_ON_SERVER) ?? _("few games");
    const leaders = names.map((name, place) => h("li", {}, h("strong", {}, figure(figures[place])), " ", playerName(name), rates && [" ", h("small", {}, percent(rates[place]))]));
    return [h("p", { class: "soft leaders-unit" }, rates ? _("Games won, in order of win rate") : unitOf(standing)), h("ol", { class: "leaders" }, leaders), total];
  }
  const score = figures.map(figure).join(" – ");
  const isLong = [score, ...names].some((text) => text.length > 9);
  const [first, second] = names.map((name, side) => h("span", { class: `p${side}` }, playerName(name)));
  return [h("p", { class: isLong ? "standing long" : "standing" }, first, " ", h("strong", {}, score, " ", h("small", {}, unitOf(standing))), " ", second), total];
}

/**
 * Returns a text such as “Margaret 2, Walter 0”.
 * @param {Overall} standing
 */
export function describeStanding({ names, figures }) {
  return names.map((name, place) => named(name, figures[place])).join(", ");
}

/**
 * @param {Overall} standing
 * @param {string} when
 * @returns {import("../../sending/picture.js").Card}
 */
export function cardOfStanding(standing, when) {
  const { names, figures, rates } = standing;
  const leaders = names.filter((name, place) => (rates ? rates[place] === rates[0] && figures[place] === figures[0] : figures[place] === Math.max(...figures)));
  return {
    title: `${_("Gin Rummy")} · ${when}`,
    headline: leaders.length === names.length ? _("All level") : _("Ahead: %(name)s", { name: leaders.join(", ") }),
    scores: names.map((name, side) => ({ name, figure: figure(figures[side]), side })),
    footer: unitOf(standing),
    sentence: _("Gin Rummy, %(when)s. %(unit)s: %(standing)s.", { when, unit: unitOf(standing), standing: describeStanding(standing) }),
  };
}

/** @param {Overall} standing */
function unitOf({ isPoints }) {
  return isPoints ? _("Points") : _("Games won");
}
