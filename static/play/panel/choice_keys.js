// The steps that are settled by one tap: the table, the seating, the upcard and who went out.
import { _ } from "../../shared/i18n.js";
import { asksWhoFirst, seatsAt } from "../storage/draft.js";
import { button, h, playerName } from "../views/element.js";
import { nameOf } from "../words/names.js";
import { describeTables, describeUpcard, describeVersus } from "../words/round_words.js";

/** @import { Keys } from "../actions/keys.js" */

const ONE_TO_TEN = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

/** @param {Keys} keys */
export function tableKeys(keys) {
  const { open: { names }, draft } = keys;
  const tables = (draft.seating?.tables ?? []).map((seats, table) =>
    button(describeVersus(seats.map((seat) => names[seat])), () => keys.change({ table }), { "data-key": table + 1 }),
  );
  return [h("h2", {}, _("Which table?")), h("div", { class: "keys two" }, tables)];
}

/** @param {Keys} keys */
export function seatingKeys(keys) {
  const { open: { way, names, sheet }, draft } = keys;
  const choices = way.seatings(draft.seating ?? sheet.seating).map((seating) => {
    const { dealer, tables } = seating;
    const [opponent] = tables[0].filter((seat) => seat !== dealer);
    const dealsTo = _("%(dealer)s deals to %(opponent)s", { dealer: names[dealer], opponent: names[opponent] });
    return button(tables.length > 1 ? describeTables(seating, names) : dealsTo, () => keys.chooseSeating(seating));
  });
  return [h("h2", {}, _("Who plays this round?")), h("div", { class: "keys two" }, choices)];
}

/** @param {Keys} keys */
export function upcardKeys(keys) {
  const upcards = [...ONE_TO_TEN.map((upcard) => ({ upcard })), ...ONE_TO_TEN.map((upcard) => ({ upcard, spade: true }))];
  const choices = upcards.map((upcard) => {
    const card = describeUpcard(upcard);
    const shortcut = "spade" in upcard ? undefined : upcard.upcard % 10;
    return button(card, () => keys.chooseUpcard(upcard), { "aria-label": _("Upcard %(card)s", { card }), "data-key": shortcut });
  });
  return [h("h2", {}, _("The upcard (a face card is 10)")), h("div", { class: "keys five" }, choices)];
}

/** @param {Keys} keys */
export function knockerKeys(keys) {
  const { open: { game, way, names }, draft } = keys;
  const choices = seatsAt(draft).map((seat) => ({
    name: names[seat],
    label: _("%(name)s went out", { name: game.players[seat] }),
    side: way.sideOf(seat),
    choose: () => keys.chooseKnocker(seat),
  }));
  return nameKeys(_("Who went out?"), choices);
}

/** @param {Keys} keys */
export function scorerKeys(keys) {
  const { game, way, names } = keys.open;
  const choices = way.sides.map((seats, side) => ({
    name: nameOf(names, seats),
    label: _("%(name)s scored", { name: nameOf(game.players, seats) }),
    side,
    choose: () => keys.scoredBy(seats[0]),
  }));
  return nameKeys(_("Who scored?"), choices);
}

/**
 * @param {string} asked
 * @param {{name: string, label: string, side: number, choose: () => void}[]} choices
 */
function nameKeys(asked, choices) {
  const buttons = choices.map(({ name, label, side, choose }, place) =>
    button(h("span", { class: "fit" }, playerName(name)), choose, { class: `side-${side}`, "aria-label": label, "data-key": place + 1 }),
  );
  return [h("h2", {}, asked), h("div", { class: choices.length > 2 ? "keys two names" : "keys two names pair" }, buttons)];
}

/**
 * Each player at the table has a keypad of their own.
 * @param {Keys} keys
 */
export function outKeys(keys) {
  const seats = seatsAt(keys.draft);
  const shown = asksWhoFirst(keys.draft) ? [Number(keys.draft.play?.by)] : seats;
  return [
    h("div", { class: "pads" }, shown.map((seat) => padView(keys, seat))),
    h("small", { class: "keyboard" }, _("Keys: ← → for the player, 1 to 9, 0 for 10, G for gin, Enter to save")),
  ];
}

/**
 * @param {Keys} keys
 * @param {number} seat
 */
function padView(keys, seat) {
  const { open: { game, way, names }, draft } = keys;
  const name = game.players[seat];
  const canKnock = way.rules.knock_limit > 0;
  const knocks = (canKnock ? ONE_TO_TEN : []).map((count) =>
    button(count, () => keys.goOut(seat, count), {
      "aria-label": _("%(name)s knocks with %(count)d", { name, count }),
      "data-key": count % 10,
      disabled: count > way.knockLimit(draft.upcard),
    }),
  );
  const gin = button(_("Gin"), () => keys.goOut(seat, 0), { class: "gin", "aria-label": _("%(name)s goes gin", { name }), "data-key": "g" });
  // If room is short, “knocks with” wraps out of sight before the name is shrunk.
  const heading = h("h2", {}, h("b", { class: "fit" }, playerName(names[seat])), canKnock && h("small", { "data-word": _("knocks with") }));
  return h("div", { class: `pad p${way.sideOf(seat)}`, key: seat }, heading, h("div", { class: "keys" }, knocks, gin));
}
