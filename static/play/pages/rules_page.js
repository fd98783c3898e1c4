// The rules of a game in play: changing them, and what they mean.
import { find } from "../../shared/dom.js";
import { _ } from "../../shared/i18n.js";
import { edition } from "../actions/edition.js";
import { goTo, pageState } from "../actions/navigation.js";
import { serverIsNeeded } from "../actions/news.js";
import { openWholeGame } from "../actions/open_game.js";
import { record } from "../actions/recording.js";
import { firstImpossibleRound } from "../gin/checking.js";
import { hasAllRounds, roundCount } from "../gin/positions.js";
import { isSameValue } from "../gin/rounds.js";
import { settingsIn } from "../gin/settings.js";
import { openingTotals } from "../gin/sheet.js";
import { savedRulesView } from "../rules_form/rules_view.js";
import { changeTo } from "../storage/changes.js";
import { addChoices, savedRules } from "../storage/group_choices.js";
import { rulesBeforeEarlyEnd } from "../storage/undoing.js";
import { hurry } from "../sync/turns.js";
import { button, h } from "../views/element.js";
import { fetchedPart } from "../views/fetched_part.js";
import { formView } from "../views/fields.js";
import { rulesInBrief, wayTitle } from "../words/rule_words.js";
import { GameSetup } from "./game_setup.js";
import { pageFrame } from "./page_parts.js";

/** @param {OpenGame} open */
export function rulesPage({ held, game, way }) {
  const page = pageState("rules", () => {
    const rules = rulesBeforeEarlyEnd(held);
    const setup = new GameSetup({ rules, players: game.players.length }, openingTotals(game, way), game.first_dealer);
    setup.draft.hasOwnTarget = true;
    return { setup, before: { ...game, rules }, fault: "" };
  });
  const { setup, before } = page;
  const suitsGame = (/** @type {RuleChoice} */ { players, rules }) => players === game.players.length && settingsIn("way").every((name) => rules[name] === game.rules[name]);
  const isFromPaper = game.abandoned && way.isRunningTally && !roundCount(game);
  if (isFromPaper) setup.draft.unfolded.add("opening");
  const paper = setup.openingView(game.players);
  const aside = button(_("How to play"), () => find("#how-to-play").scrollIntoView(), { class: "aside" });
  return pageFrame({ title: _("Rules"), back: [_("Game"), game.uid], aside }, [
    formView(
      () => (page.fault = saveRules(setup, before)),
      h("p", { key: "about" }, h("b", {}, `${wayTitle(game)}. `), _("A change here rescores every round of this game.")),
      !isFromPaper && savedRulesView(setup.draft, savedRules().filter(suitsGame)),
      !isFromPaper && setup.settingsView(game.players),
      h("div", { class: "disclosures", key: "paper" }, paper),
      page.fault && h("p", { class: "error", role: "alert", key: "fault" }, page.fault),
      h("button", { class: "primary wide", key: "save" }, _("Save and rescore")),
    ),
    h("section", { id: "how-to-play", key: "words" }, wordsView(game)),
  ]);
}

/** @param {Game} game */
function wordsView(game) {
  const { address, selector, areUsual } = edition.rulesInWords(game);
  const words = address ? fetchedPart(address, selector) : null;
  const brief = h("p", {}, _("%(way)s: %(rules)s", { way: wayTitle(game), rules: rulesInBrief(game).join(" · ") }));
  const caveat = words === null ? serverIsNeeded() : areUsual && _("This game's own rules are in the line above. The text below gives the usual ones.");
  return [brief, caveat && h("p", { class: "soft" }, caveat), words];
}

/**
 * Only what was changed on this page is saved, since another phone may have changed the rest.
 * @param {GameSetup} setup
 * @param {Game} before The game as it was when the page opened.
 * @returns {string} why nothing was saved, unless a field says so
 */
function saveRules(setup, before) {
  const open = openWholeGame();
  if (!open || !hasAllRounds(open.game)) return serverIsNeeded();
  const [{ game, way }, { draft }] = [open, setup];
  const isUntouched = (/** @type {string} */ name) => draft.rules[name] === before.rules[name] && !(name in draft.typed);
  const usual = rulesBeforeEarlyEnd(open.held);
  const keepsLength = settingsIn("length").every(isUntouched);
  draft.overwrite(usual, Object.keys(usual).filter(isUntouched));
  // A game that was counted as it stood stays so, unless it is given another length.
  const rules = keepsLength ? { ...draft.rules, round_limit: game.rules.round_limit } : draft.rules;
  const keepsTotals = isSameValue(setup.totals, openingTotals(before, way));
  const opening = keepsTotals ? game.opening : setup.opening;
  const isNewlyPastTarget = setup.isPastTarget && !(keepsTotals && draft.rules.target === game.rules.target);
  if (!draft.check(opening) || setup.faultsOfTotals.some(Boolean) || isNewlyPastTarget) return "";
  const wanted = { rules, opening, first_dealer: setup.firstDealer === before.first_dealer ? game.first_dealer : setup.firstDealer };
  const number = firstImpossibleRound({ ...game, ...wanted });
  const lacksUpcard = rules.oklahoma && firstImpossibleRound({ ...game, ...wanted, rules: { ...rules, oklahoma: false } }) !== number;
  if (number && lacksUpcard) return _("Round %(number)d was not played by Oklahoma's upcard, so Oklahoma must wait for the next game.", { number });
  if (number) return _("These rules make round %(number)d impossible. Correct that round first.", { number });
  const changed = Object.entries(wanted).filter(([name, value]) => !isSameValue(value, Reflect.get(game, name)));
  addChoices(draft.groupChoices);
  goTo(game.uid, { replace: true });
  if (changed.length) record(open, changeTo(game, Object.fromEntries(changed)), "own");
  else hurry();
  return "";
}
