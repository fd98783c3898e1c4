// The players' names: choosing known ones, and showing them on the fields that ask about a player.
import { find, findAll, write } from "../shared/dom.js";

/**
 * @param {HTMLFormElement} form
 * @returns {HTMLInputElement[]}
 */
function seatsOf(form) {
  return findAll("[name^=player_]", form);
}

/**
 * A tap on a known player fills the first empty seat, and a second tap frees it.
 * @param {HTMLFormElement} form
 * @param {HTMLElement} picker
 */
export function offerKnownPlayers(form, picker) {
  const seats = seatsOf(form);
  /** @type {HTMLButtonElement[]} */
  const buttons = findAll("button", picker);
  /** @param {string} name */
  const seatOf = (name) => seats.find((seat) => seat.value.trim().toLowerCase() === name.toLowerCase());
  const markSeated = () => {
    for (const button of buttons) button.setAttribute("aria-pressed", String(Boolean(seatOf(button.value))));
  };
  for (const button of buttons) {
    button.addEventListener("click", () => {
      const taken = seatOf(button.value);
      const seat = taken ?? seatOf("") ?? seats[seats.length - 1];
      seat.value = taken ? "" : button.value;
      seat.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }
  form.addEventListener("input", markSeated);
  markSeated();
  picker.hidden = false;
}

/**
 * Keeps the names on the opening totals and in the list of dealers as they are typed.
 * @param {HTMLFormElement} form
 */
export function followNames(form) {
  const seats = seatsOf(form);
  const fewestPlayers = Number(form.dataset.fewestPlayers);
  /** @param {number} seat */
  const nameAt = (seat) => seats[seat].value.trim() || String(seats[seat].dataset.unnamed);
  /** @param {number[]} side */
  const nameOf = (side) => {
    const taken = side.filter((seat) => seat < fewestPlayers || seats[seat].value.trim());
    return (taken.length ? taken : side).map(nameAt).join(" & ");
  };
  const showNames = () => {
    for (const option of findAll("[name=first_dealer] option", form)) write(option, nameAt(Number(option.value)));
    for (const total of findAll("[data-seats]", form)) {
      write(find("bdi", total.labels[0]), nameOf(total.dataset.seats.split(" ").map(Number)));
    }
  };
  form.addEventListener("input", showNames);
  showNames();
}

/**
 * Shows the last game's stakes only while every seat has someone who has played for them.
 * @param {HTMLFormElement} form
 * @param {HTMLElement} offer
 */
export function offerLastStakes(form, offer) {
  const theirs = JSON.parse(String(offer.dataset.players)).map((/** @type {string} */ name) => name.toLowerCase());
  const follow = () => {
    const names = seatsOf(form).map((seat) => seat.value.trim().toLowerCase()).filter(Boolean);
    const hasOwnStakes = findAll("[name=stake], [name=game_stake]", form).some((field) => field.value.trim());
    offer.hidden = find("input", offer).disabled = hasOwnStakes || !names.length || !names.every((name) => theirs.includes(name));
  };
  find("small", offer).remove();
  form.addEventListener("input", follow);
  follow();
}
