// Starting a game with no server: known or new names, by the group's last or saved rules.
import { _ } from "../../shared/i18n.js";
import { isSameValue } from "../gin/rounds.js";
import { currentGame, heldGames, loadHeld } from "../state/held_games.js";
import { startGame } from "../state/new_games.js";
import { openGame, state } from "../state/screen_state.js";
import { ownGame } from "../state/whereabouts.js";
import { describeStakes } from "../words/money_words.js";
import { cleanName, foldName } from "../words/names.js";
import { button, h, playerName } from "./element.js";

const MAX_NAME_LENGTH = 40;

const form = { typed: ["", "", "", ""], chosen: 0, fault: "", isFresh: true };

export function newGameView() {
  const choices = ruleChoices();
  const choice = choices[form.chosen] ?? choices[0];
  if (!choice) return h("section", { class: "page" }, _("That needs a connection, and there is none just now."));
  if (form.isFresh && knownNames().length === 2) form.typed = [...(openGame()?.game.players ?? knownNames()), "", ""];
  form.isFresh = false;
  const seats = form.typed.slice(0, choice.players).map((text, seat) => seat);
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    start(choice);
  };
  return h(
    "form",
    { class: "page", key: "new", onsubmit },
    h("div", { class: "chips", role: "group", "aria-label": _("Known players") }, knownNames().map((name) => chip(name, choice.players))),
    h("div", { class: "seats" }, seats.map(nameField)),
    form.fault && h("p", { class: "fault", role: "alert", key: "fault" }, form.fault),
    h("p", { key: "stakes" }, describeStakes(rulesFor(choice))),
    h("button", { class: "primary", key: "start" }, _("Start game")),
    choices.map((offer, index) =>
      button([h("b", {}, offer.name), " ", h("small", {}, offer.brief.join(", "))], () => (form.chosen = index), {
        class: "offer",
        "aria-pressed": offer === choice,
      }),
    ),
  );
}

/**
 * The last game of this phone's players comes first. The server may not have heard of it yet.
 * @returns {RuleChoice[]}
 */
function ruleChoices() {
  const { last, saved = [] } = state.group ?? {};
  const held = loadHeld(ownGame());
  const latest = held ? currentGame(loadHeld(held.saved.next) ?? held) : openGame()?.game;
  const own = latest && { name: _("As the last game"), players: latest.players.length, rules: latest.rules, brief: latest.brief, played_by: latest.players };
  const isSame = own && last && own.players === last.players && isSameValue(own.rules, last.rules);
  return [isSame ? undefined : own, last, ...saved].flatMap((choice) => (choice ? [choice] : []));
}

/**
 * An earlier game's stakes are offered again only to players who have played for them.
 * @param {RuleChoice} choice
 */
function rulesFor({ rules, players, played_by }) {
  const theirs = (played_by ?? form.typed).map(foldName);
  const isTheirs = form.typed.slice(0, players).every((name) => theirs.includes(foldName(name)));
  return isTheirs ? rules : { ...rules, stake: null, game_stake: null };
}

function knownNames() {
  const unsent = heldGames(state.group?.tag).filter(({ saved }) => saved.revision === null);
  const names = [...(state.group?.names ?? []), ...unsent.flatMap(({ saved }) => saved.players)];
  return names.filter((name, index) => names.findIndex((other) => foldName(other) === foldName(name)) === index);
}

/**
 * A tap fills the first empty seat, and a second tap frees it.
 * @param {string} name
 * @param {number} seats
 */
function chip(name, seats) {
  const typed = form.typed.slice(0, seats);
  const taken = typed.findIndex((text) => foldName(text) === foldName(name));
  const free = typed.findIndex((text) => !text.trim());
  const toggle = () => {
    if (taken >= 0) form.typed[taken] = "";
    else form.typed[free < 0 ? seats - 1 : free] = name;
  };
  return button(playerName(name), toggle, { "aria-pressed": taken >= 0 });
}

/** @param {number} seat */
function nameField(seat) {
  const oninput = (/** @type {Event} */ event) => (form.typed[seat] = /** @type {HTMLInputElement} */ (event.target).value);
  const input = h("input", { value: form.typed[seat], oninput, autocomplete: "off", autocapitalize: "words" });
  return h("label", {}, _("Player %(number)d", { number: seat + 1 }), input);
}

/** @param {RuleChoice} choice */
function start(choice) {
  const [{ players: count, brief }, rules] = [choice, rulesFor(choice)];
  const known = knownNames();
  const players = form.typed.slice(0, count).map((text) => known.find((name) => foldName(name) === foldName(text)) ?? cleanName(text));
  form.fault = faultOfNames(players);
  if (form.fault) return;
  Object.assign(form, { typed: ["", "", "", ""], chosen: 0, isFresh: true });
  const uids = players.map((name) => state.group?.player_uids?.[state.group.names?.indexOf(name) ?? -1] ?? null);
  startGame({ players, player_uids: uids, rules, brief, first_dealer: 0 }, openGame()?.game);
}

/** @param {string[]} players */
function faultOfNames(players) {
  if (players.some((name) => !/[^\p{M}\p{Z}\p{Cf}]/u.test(name))) return _("Enter a name for each player.");
  const long = players.find((name) => [...name].length > MAX_NAME_LENGTH);
  if (long) {
    return _("A name holds up to %(max)d characters, and %(name)s has %(count)d.", { max: MAX_NAME_LENGTH, name: `“${long}”`, count: [...long].length });
  }
  const twice = players.find((name, seat) => players.findIndex((other) => foldName(other) === foldName(name)) !== seat);
  return twice ? _("Two players are called %(name)s. Give one a different name.", { name: twice }) : "";
}
