// Starting a game, and changing the house rules of one.
import { find } from "../../shared/dom.js";
import { _ } from "../../shared/i18n.js";
import { edition } from "../actions/edition.js";
import { goTo, pageState } from "../actions/navigation.js";
import { startGame } from "../actions/new_games.js";
import { serverIsNeeded } from "../actions/news.js";
import { openGame, openWholeGame } from "../actions/open_game.js";
import { record } from "../actions/recording.js";
import { firstImpossibleRound } from "../gin/checking.js";
import { hasAllRounds } from "../gin/positions.js";
import { isSameValue } from "../gin/rounds.js";
import { DECLARED, settingsIn } from "../gin/settings.js";
import { openingTotals } from "../gin/sheet.js";
import { listedWay } from "../gin/ways/choose_way.js";
import { changeTo } from "../storage/changes.js";
import { currentGame, heldGames, loadHeld } from "../storage/held_games.js";
import { thisLink } from "../storage/links.js";
import { ownGame } from "../storage/own_game.js";
import { button, h, playerName } from "../views/element.js";
import { disclosure, fieldView, formView } from "../views/fields.js";
import { describeStakes } from "../words/money_words.js";
import { cleanName, faultOfName, foldName } from "../words/names.js";
import { describeGoal, rulesInBrief, wayTitle } from "../words/rule_words.js";
import { pageFrame } from "./page_parts.js";
import { RulesForm, offerButton } from "./rules_form.js";

const STAKES = ["stake", "game_stake"];

/** The names and rules for a new game. It begins as the last game of this phone's players. */
class NewGame {
  constructor() {
    const [last] = earlierChoices();
    const known = knownNames();
    this.typed = [...(known.length === 2 ? (lastGame()?.players ?? known) : []), "", "", "", ""].slice(0, 4);
    this.form = new RulesForm(last?.rules ?? DECLARED.defaults);
    this.players = last?.players ?? 2;
    /** Who played for the stakes that the rules came with. */
    this.stakedBy = last?.played_by;
    /** @type {Record<number, string>} By seat. */
    this.nameFaults = {};
  }

  /** The numbers of players that the chosen way takes. With more than one, the last seats may stay empty. */
  get playerCounts() {
    return listedWay(this.form.rules, this.players).playerCounts;
  }

  /** The names as typed, without the last seats if those are optional and empty. */
  get names() {
    const count = this.playerCounts.find((seats) => this.typed.slice(seats, Math.max(...this.playerCounts)).every((text) => !text.trim()));
    return this.typed.slice(0, count);
  }

  /** An earlier game's stakes are offered again only to players who have played for them. */
  get unwantedStakes() {
    const theirs = (this.stakedBy ?? this.names).map(foldName);
    const isTheirs = this.names.every((name) => theirs.includes(foldName(name)));
    return Object.fromEntries(STAKES.filter((name) => !isTheirs && !(name in this.form.texts)).map((name) => [name, null]));
  }

  /** @param {import("../gin/settings.js").Offer} offer */
  chooseWay({ rules, players }) {
    const keepsFigures = (rules.scoring ?? "classic") === this.form.rules.scoring;
    const figures = keepsFigures ? [] : settingsIn("preset", "money", "other").filter((name) => !STAKES.includes(name));
    this.form.take(rules, ["preset", ...settingsIn("way", "variant", "length"), ...figures]);
    this.players = players;
  }

  /** @param {RuleChoice} choice */
  chooseEarlier({ rules, players, played_by }) {
    this.form.take(rules, Object.keys(rules));
    Object.assign(this, { players, stakedBy: played_by });
  }

  start() {
    const known = knownNames();
    const players = this.names.map((text) => known.find((name) => foldName(name) === foldName(text)) ?? cleanName(text));
    const faults = players.map((name, seat) => faultOfName(name, players.slice(0, seat)));
    this.nameFaults = { ...faults };
    const chosen = this.form.read(players);
    if (faults.some(Boolean) || !chosen) return;
    const uids = players.map((name) => thisLink.group?.player_uids?.[thisLink.group.names?.indexOf(name) ?? -1] ?? null);
    const rules = { ...chosen.rules, ...this.unwantedStakes };
    startGame({ players, player_uids: uids, rules, first_dealer: 0 }, openGame()?.game, chosen.opening);
  }
}

export function newGamePage() {
  const summaries = edition.summaries();
  if (!summaries) return pageFrame({ title: _("New game") }, []);
  const setup = pageState("new game", () => new NewGame());
  const { form, names } = setup;
  const seats = [...Array(Math.max(...setup.playerCounts)).keys()];
  const labels = names.map((name, seat) => cleanName(name) || _("Player %(number)d", { number: seat + 1 }));
  const game = { players: labels, rules: { ...form.rules, ...setup.unwantedStakes } };
  const seating = DECLARED.wayOffers[listedWay(form.rules, setup.players).name].seating;
  const known = knownNames();
  const startButton = (/** @type {string} */ label) => h("button", { class: "primary wide", key: "start" }, label);
  return pageFrame({ title: _("New game"), heading: !summaries.length && welcomeView() }, [
    formView(
      () => setup.start(),
      known.length > 2 && h("div", { class: "options", key: "known", role: "group", "aria-label": _("Known players") }, known.map((name) => nameChip(setup, name, seats.length))),
      h("div", { class: "fields seats", key: "seats" }, seats.map((seat) => nameField(setup, seat))),
      seating && h("p", { class: "soft", key: "seating" }, _(seating)),
      h("p", { class: "stakes", key: "stakes" }, describeStakes(game.rules)),
      startButton(_("Start game")),
      h(
        "div",
        { class: "disclosures", key: "disclosures" },
        disclosure(
          [`${wayTitle(game)} · ${describeGoal(game.rules)}`, " ", h("small", {}, _("Change the way of play or the house rules"))],
          h("div", { class: "offers" }, wayButtons(setup), earlierButtons(setup)),
          disclosure([_("House rules"), " ", h("small", { class: "brief" }, rulesInBrief(game).join(", "))], form.settingsView(labels)),
          startButton(_("Play by these rules")),
        ),
        disclosure(_("Carry on a score from paper"), form.openingView(labels), startButton(_("Carry on from these totals"))),
      ),
    ),
  ]);
}

/** @param {OpenGame} open */
export function houseRulesPage({ game, way }) {
  const page = pageState("rules", () => ({ form: new RulesForm(game.rules, openingTotals(game, way)), before: game, fault: "" }));
  const save = () => (page.fault = saveRules(page.form, page.before));
  return pageFrame({ title: _("House rules"), back: [_("Game"), game.uid] }, [
    h("p", {}, _("%(way)s: %(rules)s", { way: wayTitle(game), rules: rulesInBrief(game).join(" · ") })),
    formView(
      save,
      h("p", { class: "soft", key: "about" }, _("A change here rescores every round of this game.")),
      page.form.settingsView(game.players),
      disclosure(_("Totals carried on from paper"), page.form.openingView(game.players)),
      page.fault && h("p", { class: "error", role: "alert", key: "fault" }, page.fault),
      h("button", { class: "primary wide", key: "save" }, _("Save and rescore")),
    ),
  ]);
}

/**
 * Only what was changed on this page is saved, since another phone may have changed the rest.
 * @param {RulesForm} form
 * @param {Game} before The game as it was when the page opened.
 * @returns {string} why nothing was saved, unless a field says so
 */
function saveRules(form, before) {
  const open = openWholeGame();
  if (!open || !hasAllRounds(open.game)) return serverIsNeeded();
  const { game, way } = open;
  const untouched = Object.keys(game.rules).filter((name) => form.rules[name] === before.rules[name] && !(name in form.texts));
  form.take(game.rules, untouched);
  const chosen = form.read(game.players);
  if (!chosen) return "";
  const keepsOpening = isSameValue(openingTotals({ ...game, ...chosen }, way), openingTotals(before, way));
  const values = Object.fromEntries(Object.entries(keepsOpening ? { rules: chosen.rules } : chosen).filter(([name, value]) => !isSameValue(value, Reflect.get(game, name))));
  const number = firstImpossibleRound({ ...game, ...values });
  if (number) return _("These rules make round %(number)d impossible. Correct that round first.", { number });
  goTo(game.uid, { replace: true });
  if (Object.keys(values).length) record(open, changeTo(game, values), "own");
  return "";
}

function welcomeView() {
  return h(
    "div",
    { class: "welcome lit on-felt" },
    h("img", { src: find("#screen").dataset.cards, alt: "", width: 170, height: 100 }),
    h("h1", { class: "display" }, _("Gin Rummy Scorekeeper")),
    h("p", { class: "soft" }, _("You play the cards. It does the sums.")),
  );
}

/** @param {NewGame} setup */
function wayButtons(setup) {
  const { rules } = setup.form;
  const { name: current } = listedWay(rules, setup.players);
  const variant = current === "classic" && settingsIn("variant").find((name) => rules[name]);
  return Object.entries(DECLARED.wayOffers).map(([name, offer]) =>
    offerButton(_(offer.title), _(offer.about), name === (variant || current), () => setup.chooseWay(offer)),
  );
}

/** @param {NewGame} setup */
function earlierButtons(setup) {
  return earlierChoices().map((choice) => {
    const about = rulesInBrief({ players: Array(choice.players).fill(""), rules: choice.rules }).join(", ");
    return offerButton(choice.name, about, false, () => setup.chooseEarlier(choice));
  });
}

/** The last game of this phone's players. The server may not have heard of it yet. */
function lastGame() {
  const held = loadHeld(ownGame());
  return held ? currentGame(loadHeld(held.saved.next) ?? held) : openGame()?.game;
}

/** @returns {RuleChoice[]} */
function earlierChoices() {
  const { last, saved = [] } = thisLink.group ?? {};
  const latest = lastGame();
  const own = latest && { name: _("As the last game"), players: latest.players.length, rules: latest.rules, played_by: latest.players };
  const isSame = own && last && own.players === last.players && isSameValue(own.rules, last.rules);
  const first = isSame ? { ...last, name: own.name } : (own ?? (last && { ...last, name: _("As the last game") }));
  return first ? [first, ...saved] : saved;
}

function knownNames() {
  const unsent = heldGames(thisLink.group?.tag).filter(({ saved }) => saved.revision === null);
  const names = [...(thisLink.group?.names ?? []), ...unsent.flatMap(({ saved }) => saved.players)];
  return [...new Map(names.map((name) => [foldName(name), name])).values()];
}

/**
 * A tap fills the first empty seat, and a second tap frees it.
 * @param {NewGame} setup
 * @param {string} name
 * @param {number} seats
 */
function nameChip(setup, name, seats) {
  const typed = setup.typed.slice(0, seats);
  const taken = typed.findIndex((text) => foldName(text) === foldName(name));
  const free = typed.findIndex((text) => !text.trim());
  const toggle = () => {
    if (taken >= 0) setup.typed[taken] = "";
    else setup.typed[free < 0 ? seats - 1 : free] = name;
  };
  return button(playerName(name), toggle, { "aria-pressed": taken >= 0 });
}

/**
 * @param {NewGame} setup
 * @param {number} seat
 */
function nameField(setup, seat) {
  const change = (/** @type {string} */ text) => (setup.typed[seat] = text);
  const field = { name: `player_${seat}`, label: _("Player %(number)d", { number: seat + 1 }), value: setup.typed[seat], change, fault: setup.nameFaults[seat] };
  return fieldView(field, { autocapitalize: "words", dir: "auto" });
}
