// New game: the names, and behind them the rules.
import { find } from "../../shared/dom.js";
import { _ } from "../../shared/i18n.js";
import { load, store } from "../../shared/storage.js";
import { edition } from "../actions/edition.js";
import { forgetPageState, pageState, place } from "../actions/navigation.js";
import { isSameValue } from "../gin/rounds.js";
import { savedRulesView, waysView } from "../rules_form/rules_view.js";
import { savedRules } from "../storage/group_choices.js";
import { isVisitor, thisLink } from "../storage/links.js";
import { h } from "../views/element.js";
import { formView } from "../views/fields.js";
import { wayBack } from "../views/page_links.js";
import { describeStakes } from "../words/money_words.js";
import { describeGoal, wayTitle } from "../words/rule_words.js";
import { fromPaperPage } from "./from_paper_page.js";
import { NewGame, usualGame } from "./new_game.js";
import { namesView, startButton, startIfSound } from "./new_game_parts.js";
import { pageFrame } from "./page_parts.js";

export function newGamePage() {
  const summaries = edition.summaries();
  if (!summaries || !(thisLink.group || isVisitor())) return pageFrame({ title: _("New game") }, []);
  const setup = currentSetup();
  if (place.detail === "rules") return newRulesPage(setup);
  if (place.detail === "paper") return fromPaperPage(setup);
  const { draft, known } = setup;
  setup.openingTexts = [];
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
        h("a", { class: "row-link", href: "#new/paper" }, `${_("Scores from paper")} `, h("small", {}, _("Games won, points, or a game to carry on"))),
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
  // setup/start.js passes on the names that were typed on the start page.
  Object.assign(setup.typed, load("typedNames"));
  store("typedNames", null);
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

function welcomeView() {
  return h(
    "div",
    { class: "welcome lit on-felt" },
    h("img", { src: find("#screen").dataset.cards, alt: "", width: 170, height: 100 }),
    h("h1", { class: "display" }, _("Gin Rummy Scorekeeper")),
    h("p", { class: "soft" }, _("You play the cards. It does the sums.")),
  );
}
