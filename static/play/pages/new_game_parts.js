// What the pages of New game share: the names, and the button that starts.
import { _ } from "../../shared/i18n.js";
import { goTo, place } from "../actions/navigation.js";
import { DECLARED } from "../gin/settings.js";
import { button, h, playerName } from "../views/element.js";
import { fieldView } from "../views/fields.js";

/** @import { NewGame } from "./new_game.js" */

/** A third player turns the classic game into a game for three, and a fourth turns that into partners. */
const WAY_FOR_ONE_MORE = new Map([["classic", "three"], ["three", "partnership"]]);

/** @param {NewGame} setup */
export async function startIfSound(setup) {
  const page = setup.check();
  const showsNames = setup.draft.unfolded.has("names") && setup.nameFaults.some(Boolean);
  if (!page) await setup.inGroup(() => setup.start());
  else if (page === "rules" && place.detail !== "rules") goTo("new/rules");
  else if (page === "names" && place.detail === "rules" && !showsNames) goTo("new");
}

/**
 * @param {NewGame} setup
 * @param {string} label
 */
export function startButton({ fault, havePlayedHere }, label) {
  if (havePlayedHere) {
    const waysIn = [
      _("Does another player have the games on their phone? Ask them to tap Add a phone, and scan the code."),
      _("If you printed the card for the card box, or kept the link, scan or open that."),
      _("Or ask whoever runs the app. They can look up your link."),
    ];
    const advice = h("div", { class: "advice", role: "alert" }, h("b", {}, _("These players already have games here.")), waysIn.map((way) => h("p", {}, way)));
    return h("div", { class: "stack", key: "apart" }, advice, h("button", { class: "quiet" }, _("Start apart, with no past games")));
  }
  return h("div", { key: "start" }, fault && h("p", { class: "error", role: "alert" }, fault), h("button", { class: "primary wide" }, label));
}

/** @param {NewGame} setup */
export function namesView(setup) {
  const { draft, known, seats, newcomer } = setup;
  const { seating } = DECLARED.wayOffers[draft.wayName];
  const chips = known.map(({ name }) => button(playerName(name), () => setup.toggleSeat(name), { "aria-pressed": setup.seatOf(name) >= 0 }));
  const fields = seats.map((seat) => {
    const change = (/** @type {string} */ text) => (setup.typed[seat] = text);
    const field = { name: `player_${seat}`, label: _("Player %(number)d", { number: seat + 1 }), value: setup.typed[seat], change };
    return fieldView({ ...field, fault: draft.showsFaults ? setup.nameFaults[seat] : "" }, { autocapitalize: "words", dir: "auto" });
  });
  return h(
    "div",
    { class: "stack", key: "names" },
    known.length > 2 && h("div", { class: "options known", key: "known", role: "group", "aria-label": _("Known players") }, chips),
    newcomer && newcomerView(setup, newcomer),
    h("div", { class: "fields seats", key: "seats" }, fields),
    seating && h("p", { class: "soft", key: "seating" }, _(seating)),
  );
}

/**
 * @param {NewGame} setup
 * @param {string} name
 */
function newcomerView(setup, name) {
  const { draft, seats, typed } = setup;
  const larger = WAY_FOR_ONE_MORE.get(draft.wayName);
  const playWithAll = () => {
    draft.chooseWay(DECLARED.wayOffers[String(larger)]);
    setup.seatNewcomer(seats.length);
  };
  const choices = [
    larger && button(larger === "three" ? _("A game for three") : _("Partners"), playWithAll, { class: "primary" }),
    ...seats.map((seat) => button(_("Instead of %(name)s", { name: typed[seat] }), () => setup.seatNewcomer(seat))),
  ];
  return h("div", { class: "advice", role: "status", key: "newcomer" }, h("p", {}, _("How does %(name)s join?", { name })), h("div", { class: "options" }, choices));
}
