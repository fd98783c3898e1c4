// Two phones kept score and their sheets differ. They are shown as one, and a question settles it.
import { _, ngettext } from "../../shared/i18n.js";
import { discardUnsaved } from "../actions/discarding.js";
import { forgetPageState, pageState } from "../actions/navigation.js";
import { moveToNextGame } from "../actions/new_games.js";
import { tell } from "../actions/news.js";
import { showJoinedGame } from "../actions/whereabouts.js";
import { positionAt } from "../gin/positions.js";
import { isOver, scoreGame } from "../gin/sheet.js";
import { combinedGame, roundsOfRow } from "../merging/combining.js";
import { compareSheets } from "../merging/comparing.js";
import { isHalfRound } from "../merging/likeness.js";
import { splitOf } from "../merging/splitting.js";
import { questionView } from "../panel/rival_view.js";
import { changesBetween } from "../storage/changes.js";
import { heldAnew, storeHeld } from "../storage/held_games.js";
import { groupsLinkOf } from "../storage/links.js";
import { stayIn } from "../storage/own_game.js";
import { comparisonOf, joinTwin, knownApartFrom, merged, settled } from "../sync/adopting.js";
import { hurry } from "../sync/turns.js";
import { shapeOf } from "../views/board_view.js";
import { button, h } from "../views/element.js";
import { roundRow } from "../views/rounds_view.js";
import { shownNames } from "../words/names.js";
import { describeClash, describeMovingOn } from "../words/notices.js";
import { describeRound } from "../words/round_words.js";

/** @import { Split } from "../merging/splitting.js" */

const MAX_ROWS = 200;

/** What a person has chosen so far. `isCombining` says that the two sheets are one game. */
function choicesSoFar() {
  return pageState("two sheets", () => ({ answers: /** @type {Record<string, Answer>} */ ({}), isChoosingRounds: false, isCombining: false }), "game");
}

/**
 * Returns nothing unless the game has two sheets that need an answer.
 * @param {HeldGame} held
 */
export function twoSheetsView(held) {
  const comparison = comparisonOf(held, choicesSoFar().answers);
  if (!comparison) {
    forgetPageState("two sheets");
    return undefined;
  }
  const sheet = scoreGame(combinedGame(comparison, choicesSoFar().answers));
  const names = shownNames(sheet.game.players);
  let roundsBefore = 0;
  const placed = comparison.rows.map((row) => {
    const count = roundsOfRow(row, choicesSoFar().answers).filter(({ data }) => !isHalfRound(data)).length;
    roundsBefore += count;
    return { row, number: positionAt(sheet.game, roundsBefore - count), lines: sheet.lines.slice(roundsBefore - count, roundsBefore) };
  });
  const rows = placed.slice(-MAX_ROWS).flatMap(({ row, lines }) => rowViews(row, lines, sheet.way, names));
  const open = placed.find(({ row }) => row.kind === "rival" && !choicesSoFar().answers[row.id]);
  const clash = comparison.clashes.find((name) => !choicesSoFar().answers[name]);
  let question = combineQuestion(held, comparison);
  const split = !choicesSoFar().isCombining && groupsLinkOf(held) !== undefined && splitOf(comparison);
  // Ann's 21 ended the game, and Bob's one extra round is a 20. Ask which is right, before offering to move his.
  const isLikelyOneRound = split && open && split.moved.rounds.length === 1 && open.row.mine?.key === split.moved.rounds[0].key;
  if (held.twin) question = twinQuestion(held, held.twin, comparison);
  else if (clash) question = clashQuestion(held, comparison, clash);
  else if (split && !isLikelyOneRound) question = splitQuestion(held, comparison, split);
  else if (open) question = rivalQuestion(held, comparison, open.row, open.number, names, split);
  return { sheet, names, rounds: h("ol", { class: `rounds ${shapeOf(sheet.way)}`, key: "rounds" }, rows), question };
}

/**
 * @param {ComparedRow} row
 * @param {Line[]} lines None for a waiting table, or for a round that is left out.
 * @param {Way} way
 * @param {string[]} names
 */
function rowViews(row, lines, way, names) {
  const isKept = roundsOfRow(row, choicesSoFar().answers).length > 0;
  const isMarked = row.kind !== "both";
  const described = describeRound(/** @type {KeyedRound} */ (row.saved ?? row.mine).data, names);
  const toggle = () => (choicesSoFar().answers[row.id] = isKept ? "neither" : "both");
  const control =
    choicesSoFar().isChoosingRounds &&
    (row.kind === "mine" || row.kind === "saved") &&
    button("", toggle, { role: "checkbox", "aria-checked": isKept, "aria-label": described });
  if (lines.length) return lines.map((line) => roundRow(line, way, names, { isMarked, control, remark: whereItIs(row) }));
  const remark = isKept ? whereItIs(row) : _("left out");
  const what = h("span", { class: "what" }, h(isKept ? "span" : "s", {}, described), " ", h("small", {}, remark));
  return [h("li", { key: row.id, class: isMarked ? "marked" : undefined }, h("div", { class: "round" }, h("span", { class: "number" }), what), control)];
}

/** @param {ComparedRow} row */
function whereItIs({ kind }) {
  const places = {
    both: _("on both phones"),
    mine: _("only on this phone"),
    saved: _("only on the saved sheet"),
    rival: _("differs between the phones"),
  };
  return places[kind];
}

/**
 * @param {HeldGame} held
 * @param {Comparison} comparison
 */
function combineQuestion(held, comparison) {
  const combine = () => settle(held, comparison);
  if (choicesSoFar().isChoosingRounds) {
    const back = () => Object.assign(choicesSoFar(), { isChoosingRounds: false, answers: {} });
    return questionView(_("Tap a marked round to leave it out, or to take it in again."), [[_("Use this sheet"), combine], [_("Back"), back]]);
  }
  const count = comparison.rows.filter((row) => row.kind === "mine" && !row.isElsewhere).length;
  const text = count
    ? ngettext(
        "This phone has a round that the saved sheet lacks. Together they make the sheet above.",
        "This phone has %(num)s rounds that the saved sheet lacks. Together they make the sheet above.",
        count,
      )
    : _("The two phones' sheets differ. Together they make the sheet above.");
  return questionView(text, [
    [_("Combine them"), combine],
    [_("Keep the saved sheet"), () => discardUnsaved([held])],
    [_("Choose by round"), () => (choicesSoFar().isChoosingRounds = true)],
  ]);
}

/**
 * @param {HeldGame} held
 * @param {Comparison} comparison
 * @param {ComparedRow} row
 * @param {number} number
 * @param {string[]} names
 * @param {Split | false | undefined} split
 */
function rivalQuestion(held, comparison, row, number, names, split) {
  const [saved, mine] = [row.saved, row.mine].map((round) => describeRound(/** @type {KeyedRound} */ (round).data, names));
  const answer = (/** @type {Answer} */ choice) => () => {
    const { answers } = choicesSoFar();
    answers[row.id] = choice;
    // Bob says that his 20 is not Ann's 21 in round 4. It may still be her 19 in round 5, so compare again.
    const next = compareSheets(comparison.base, comparison.mine, comparison.theirs, answers);
    const isAnswered = (/** @type {ComparedRow} */ { id, kind }) => (kind === "rival" ? id in answers : Object.keys(answers).join().includes(id));
    if (next.rows.every((other) => !other.doubtful || isAnswered(other))) settle(held, next);
  };
  /** @type {import("../panel/rival_view.js").Choice[]} */
  const choices = [[_("Keep the saved one"), answer("saved")], [_("Replace it with mine"), answer("mine")]];
  if (split) choices.push([_("Move it to the next game"), () => moveApart(held, comparison, split)]);
  if (!row.isOneRound) choices.push([_("Combine: they are two rounds"), answer("both")]);
  return questionView(_("Round %(number)d was already entered.\nSaved: %(saved)s.\nYours: %(mine)s.", { number, saved, mine }), choices);
}

/**
 * @param {HeldGame} held
 * @param {Comparison} comparison
 * @param {Clash} clash
 */
function clashQuestion(held, comparison, clash) {
  const { mine, theirs, rows, clashes } = comparison;
  const answer = (/** @type {Answer} */ choice) => () => {
    choicesSoFar().answers[clash] = choice;
    if (clash === clashes.at(-1) && !rows.some((row) => row.doubtful) && !splitOf(comparison)) settle(held, comparison);
  };
  const values = { saved: describeClash(clash, theirs, mine), mine: describeClash(clash, mine, theirs) };
  return questionView(_("The two phones have set the game up differently.\nSaved: %(saved)s.\nYours: %(mine)s.", values), [
    [_("Keep the saved one"), answer("saved")],
    [_("Replace it with mine"), answer("mine")],
  ]);
}

/**
 * @param {HeldGame} held
 * @param {Comparison} comparison
 * @param {Split} split
 */
function splitQuestion(held, comparison, split) {
  const count = Math.max(split.moved.rounds.length, 1);
  const combine = () => {
    if (split.why === "left") stayIn(comparison.theirs);
    if (comparison.rows.some((row) => row.kind === "rival")) choicesSoFar().isCombining = true;
    else settle(held, comparison);
  };
  let text = `${_("Each phone has scored a game of its own.")} ${_("As one game, they make the sheet above.")}`;
  let move = _("Keep them as two games");
  if (!split.isWholeGame) {
    const cause = split.why === "ended" ? _("Another phone had ended this game.") : describeMovingOn(comparison.theirs);
    text = `${cause} ${ngettext("This phone has one more round.", "This phone has %(num)s more rounds.", count)}`;
    if (split.moved.rounds.length === 1) text += ` ${describeRound(split.moved.rounds[0].data, shownNames(comparison.mine.players))}.`;
    if (split.why === "left" && comparison.theirs.next_is_earlier) move = count > 1 ? _("Move them to that game") : _("Move it to that game");
    else move = count > 1 ? _("Move them to the next game") : _("Move it to the next game");
  }
  /** @type {import("../panel/rival_view.js").Choice[]} */
  const choices = [[move, () => moveApart(held, comparison, split)], [split.why === "left" ? _("Keep it in this game") : _("Combine them"), combine]];
  // Rounds that finish this game were most likely played in it.
  if (split.why === "left" && isOver(comparison.mine)) choices.reverse();
  return questionView(text, [...choices, [_("Keep the saved sheet"), () => discardUnsaved([held])]]);
}

/**
 * The new game is stored first, so that nothing is lost if the page closes in between.
 * @param {HeldGame} held
 * @param {Comparison} comparison
 * @param {Split} split
 */
function moveApart(held, { base, theirs }, { moved, remaining }) {
  moveToNextGame(held.group, theirs, moved);
  finish(merged(heldAnew(held, base, changesBetween(base, remaining)), compareSheets(base, remaining, theirs)));
}

/**
 * @param {HeldGame} held
 * @param {Game} twin
 * @param {Comparison} comparison
 */
function twinQuestion(held, twin, comparison) {
  const join = () => {
    const hasQuestions = comparison.clashes.length > 0 || comparison.rows.some((row) => row.kind === "rival");
    showJoinedGame(held.saved.uid, joinTwin(held, twin, !hasQuestions));
    hurry();
  };
  let cause = _("Another phone has started a game for the same players.");
  if (twin.uid === held.start?.follows) cause = _("The last game was reopened on another phone.");
  else if (held.start?.left?.[twin.uid] !== undefined) cause = _("Another phone has gone on with the last game.");
  /** @type {import("../panel/rival_view.js").Choice[]} */
  const choices = [[_("Combine them"), join], [_("Keep them as two games"), () => finish(knownApartFrom(held, [twin]))]];
  const seemApart = isOver(twin) && comparison.rows.every((row) => row.kind === "mine" || row.kind === "saved");
  return questionView(`${cause} ${_("As one game, they make the sheet above.")}`, seemApart ? choices.reverse() : choices);
}

/**
 * @param {HeldGame} held
 * @param {Comparison} comparison
 */
function settle(held, comparison) {
  finish(settled(held, comparison, choicesSoFar().answers));
}

/** @param {HeldGame} held */
function finish(held) {
  storeHeld(held);
  forgetPageState("two sheets");
  tell("");
  hurry();
}
