// The currency and the named house rules that were chosen on this phone. They belong to the whole group, so
// they wait here until a server has them. The pocket edition keeps them here for good.
import { load, store } from "../../shared/storage.js";
import { foldName } from "../words/names.js";
import { thisLink } from "./links.js";

/** @typedef {{currency: string | null, saved: RuleChoice[]}} GroupChoices */

/** @returns {GroupChoices} */
export function ownChoices() {
  return load(`choices:${thisLink.group?.tag}`) ?? { currency: null, saved: [] };
}

/** @param {GroupChoices | null} choices */
export function storeOwnChoices(choices) {
  store(`choices:${thisLink.group?.tag}`, choices);
}

/**
 * Rules that are saved under a name which is in use replace the earlier ones.
 * @param {GroupChoices} choices
 */
export function addChoices({ currency, saved }) {
  const before = ownChoices();
  if (currency || saved.length) storeOwnChoices({ currency: currency ?? before.currency, saved: lastOfEachName([...before.saved, ...saved]) });
}

export function savedRules() {
  return lastOfEachName([...(thisLink.group?.saved ?? []), ...ownChoices().saved]);
}

/** @param {RuleChoice[]} choices */
function lastOfEachName(choices) {
  return [...new Map(choices.map((choice) => [foldName(choice.name), choice])).values()];
}
