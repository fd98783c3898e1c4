// New game: the names, and behind them the rules and any totals from paper.
import { find } from "../../shared/dom.js";
import { _ } from "../../shared/i18n.js";
import { takeTypedNames } from "../../shared/typed_names.js";
import { edition } from "../actions/edition.js";
import { forgetPageState, goTo, pageState, place } from "../actions/navigation.js";
import { isSameValue } from "../gin/rounds.js";
import { DECLARED } from "../gin/settings.js";
import { savedRulesView, waysView } from "../rules_form/rules_view.js";
import { savedRules } from "../storage/group_choices.js";
import { isVisitor, thisLink } from "../storage/links.js";
import { button, h, playerName } from "../views/element.js";
import { fieldView, formView } from "../views/fields.js";
import { pageLink, wayBack } from "../views/page_links.js";
import { describeStakes } from "../words/money_words.js";
import { describeGoal, wayTitle } from "../words/rule_words.js";
import { NewGame, usualGame } from "./new_game.js";
import { pageFrame } from "./page_parts.js";

/** The way that one more player makes of each. */
const WAY_FOR_ONE_MORE = new Map([["classic", "three"], ["three", "partnership"]]);

export function newGamePage() {
  const summaries = edition.summaries();
  if (!summaries || !(thisLink.group || isVisitor())) return pageFrame({ title: _("New game") }, []);
  const setup = currentSetup();
  if (place.detail === "rules") return newRulesPage(setup);
  const { draft, known, labels } = setup;
  if (place.detail === "paper") draft.unfolded.add("opening");
  const paper = setup.openingView(_("Carry on a score from paper"), labels, startButton(setup, _("Carry on from these totals")), recordOffer());
  const isFirstVisit = !summaries.length && !known.length && !isVisitor();
  return pageFrame({ title: _("New game"), back: isVisitor() && wayBack(), heading: isFirstVisit && welcomeView() }, [
    formView(
      () => startIfSound(setup),
      namesView(setup),
      h("p", { class: "stakes", key: "stakes" }, describeStakes(draft.rules, draft.currency)),
      startButton(setup, _("Start game")),
      h(
        "div",
        { class: "disclosures", key: "rows" },
        h("a", { class: "row-link", href: "#new/rules" }, `${wayTitle(draft.way)}, ${describeGoal(draft.rules)} `, h("small", {}, _("Change the way of play or the house rules"))),
        paper,
      ),
    ),
  ]);
}

/** A page that nobody has touched yet begins again if the server brings newer facts. */
function currentSetup() {
  const usual = usualGame();
  const begin = () => pageState("new game", () => new NewGame(usual));
  if (!begin().isTouched && !isSameValue(begin().usual, usual)) forgetPageState("new game");
  const setup = begin();
  for (const [seat, name] of takeTypedNames().entries()) setup.typed[seat] = name;
  setup.followNames();
  return setup;
}

/** @param {NewGame} setup */
function newRulesPage(setup) {
  const { draft } = setup;
  // The names stay on this page once it has had to ask for them, also after the last is typed.
  if (setup.names.includes("")) draft.unfolded.add("names");
  const saved = savedRulesView(draft, savedRules(), () => (setup.offersLastStakes = false));
  return pageFrame({ title: _("Rules"), back: [_("New game"), "new"] }, [
    formView(
      () => startIfSound(setup),
      saved,
      waysView(draft),
      (draft.unfolded.has("names") || setup.seats.length > 2) && namesView(setup),
      setup.settingsView(setup.labels),
      startButton(setup, _("Start game")),
    ),
  ]);
}

/** @param {NewGame} setup */
async function startIfSound(setup) {
  const page = setup.check();
  const showsNames = setup.draft.unfolded.has("names") && setup.nameFaults.some(Boolean);
  if (!page) await setup.start();
  else if (page === "rules" && place.detail !== "rules") goTo("new/rules");
  else if (page === "names" && place.detail === "rules" && !showsNames) goTo("new");
}

/**
 * @param {NewGame} setup
 * @param {string} label
 */
function startButton({ fault }, label) {
  return h("div", { key: "start" }, fault && h("p", { class: "error", role: "alert" }, fault), h("button", { class: "primary wide" }, label));
}

/** @param {NewGame} setup */
function namesView(setup) {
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

function recordOffer() {
  const link = thisLink.group?.names?.length ? pageLink(_("Enter your record so far"), "record", { class: "button wide" }) : undefined;
  return link && [h("p", { class: "soft" }, _("Do you count games won instead?")), link];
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
