// The rules in words and the blank sheets, which scorekeeper/web/pocket.py has written from the server's templates.
import { find } from "../shared/dom.js";
import { _, language } from "../shared/i18n.js";
import { pageState } from "../play/actions/navigation.js";
import { isSameValue } from "../play/gin/rounds.js";
import { DECLARED } from "../play/gin/settings.js";
import { listedWay } from "../play/gin/ways/choose_way.js";
import { pageFrame } from "../play/pages/page_parts.js";
import { printButton } from "../play/pages/paper/print_page.js";
import { fetchedPart } from "../play/views/fetched_part.js";
import { fieldView } from "../play/views/fields.js";

export function wordsPage() {
  return writtenPage(_("Rules"), ".in-words");
}

export function blankPage() {
  return writtenPage(_("Blank sheets"), ".sheet", printButton());
}

/** @type {import("../play/actions/edition.js").Edition["rulesInWords"]} */
export function usualRulesOf({ rules, players }) {
  const { name } = listedWay(rules, players.length);
  const way = (name === "classic" && ["oklahoma", "hollywood"].find((variant) => rules[variant])) || name;
  const hasOwnRules = !isSameValue({ ...DECLARED.defaults, ...DECLARED.wayOffers[way].rules }, rules);
  return { address: addressOfWritten(), selector: `#${way} .in-words`, areUsual: hasOwnRules };
}

/**
 * @param {string} title
 * @param {string} selector
 * @param {Child} [control]
 */
function writtenPage(title, selector, control) {
  const page = pageState("way", () => ({ way: "classic" }));
  const options = Object.entries(DECLARED.wayOffers).map(([name, offer]) => [name, _(offer.title)]);
  const choice = fieldView({ name: "way", label: _("Way of play"), value: page.way, options, change: (way) => (page.way = way) });
  return pageFrame({ title, back: [_("More"), "more"] }, [choice, control, fetchedPart(addressOfWritten(), `#${page.way} ${selector}`)]);
}

function addressOfWritten() {
  return `${find("#screen").dataset.release}/words/${language().split("-")[0]}.txt`;
}
