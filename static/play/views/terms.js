// Gin's own words, which explain themselves on a tap.
import { _, pgettext } from "../../shared/i18n.js";
import { tell } from "../actions/news.js";
import { button } from "./element.js";

/** Each term as sentences spell it, and what it means. */
const TERMS = {
  deadwood: () => [pgettext("as a sentence spells it", "deadwood"), _("Deadwood is the cards in no set or run. An ace counts 1, a face card 10, and any other card its number.")],
  layOffs: () => [pgettext("as a sentence spells it", "lay-offs"), _("After a knock, the opponent may lay off cards on the knocker's sets and runs. Those cards do not count.")],
  undercut: () => [pgettext("as a sentence spells it", "undercut"), _("An undercut is a knock that fails: the opponent's deadwood is as low or lower, so the opponent scores.")],
  boxes: () => [pgettext("as a sentence spells it", "Boxes"), _("A box is a bonus for each round that a player won. It is added when the game ends.")],
};

/**
 * @param {string} sentence
 * @param {(keyof typeof TERMS)[]} terms In the order in which the sentence has them.
 * @returns {Child[]}
 */
export function withTerms(sentence, ...[term, ...others]) {
  if (!term) return [sentence];
  const [word, meaning] = TERMS[term]();
  const start = sentence.toLowerCase().indexOf(word.toLowerCase());
  if (start < 0) return withTerms(sentence, ...others);
  const end = start + word.length;
  return [sentence.slice(0, start), button(sentence.slice(start, end), () => tell(meaning), { class: "term" }), ...withTerms(sentence.slice(end), ...others)];
}
