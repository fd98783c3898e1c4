// Count cards for the round that is being entered or corrected, and for a hand outside a game.
import { _ } from "../../../shared/i18n.js";
import { CardCounting, countingFrom } from "../../actions/card_counting.js";
import { pageState } from "../../actions/navigation.js";
import { DECLARED } from "../../gin/settings.js";
import { wayFor } from "../../gin/ways/choose_way.js";
import { enteredForCount, seatsAt } from "../../storage/draft.js";
import { button, h } from "../../views/element.js";
import { wayBack } from "../../views/page_links.js";
import { pageFrame } from "../page_parts.js";
import { countView } from "./count_view.js";

/**
 * @param {import("../../actions/keys.js").Keys} keys
 * @param {Counting} state
 */
export function countInGamePage(keys, state) {
  const { open, draft } = keys;
  const table = { way: open.way, seats: seatsAt(draft), names: open.names, entered: enteredForCount(draft) };
  const counting = new CardCounting(table, state, (changed) => keys.change({ counting: changed }));
  const back = button(_("Game"), () => keys.stopCounting(), { class: "back" });
  return pageFrame({ title: _("Count cards"), back, name: "cards" }, countView(counting, { use: (play) => keys.takeCounted(play) }));
}

export function countAlonePage() {
  const [knocker, opponent] = [_("Knocker"), _("Opponent")];
  const kinds = [
    { title: _("Ten cards"), preset: "standard", names: [knocker, opponent] },
    // Seven cards are dealt to three players or more. Two of their hands are counted.
    { title: _("Seven cards"), preset: "penalty", names: [knocker, opponent, opponent] },
    { title: _("Meld scoring"), preset: "melds", names: [1, 2].map((number) => _("Player %(number)d", { number })) },
  ];
  const begin = (/** @type {number} */ kind) => ({ kind, state: countingFrom(kinds[kind].preset === "melds" ? {} : { by: 0 }) });
  const page = pageState("cards", () => begin(0));
  const { preset, names } = kinds[page.kind];
  const way = wayFor({ players: names, rules: { ...DECLARED.defaults, ...DECLARED.presets[preset] } });
  const counting = new CardCounting({ way, seats: [0, 1], names, entered: {} }, page.state, (state) => (page.state = state));
  const choices = kinds.map(({ title }, kind) => button(title, () => Object.assign(page, begin(kind)), { "aria-pressed": kind === page.kind }));
  const more = h("div", { class: "segments", key: "kinds", role: "group", "aria-label": _("Kind of hand") }, choices);
  const again = button(_("Clear"), () => Object.assign(page, begin(page.kind)), { class: "aside" });
  return pageFrame({ title: _("Count cards"), back: wayBack(), aside: again }, countView(counting, { more }));
}
