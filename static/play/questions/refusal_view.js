// What the server would not take, and what can be done about it. Nothing is dropped unasked.
import { _ } from "../../shared/i18n.js";
import { correctRound } from "../entry/correcting.js";
import { questionView } from "../panel/rival_view.js";
import { changesBetween, withChanges } from "../state/changes.js";
import { forgetHeld, storeHeld } from "../state/held_games.js";
import { goTo, hurry, leave, linkTo } from "../state/navigation.js";
import { answerOldQuestion } from "../legacy/release_1_outbox.js";
import { download } from "../views/header_view.js";

/** @import { OpenGame } from "../state/screen_state.js" */
/** @import { Choice } from "../panel/rival_view.js" */

/**
 * @param {OpenGame} open
 * @param {NonNullable<HeldGame["refusal"]>} refusal
 */
export function refusalView(open, { key, message }) {
  const { held, sheet } = open;
  const refused = held.waiting.find((change) => change.key === key);
  const line = refused && sheet.lines.find((other) => other.key === refused.round_key);
  const send = (/** @type {Change[]} */ waiting) => {
    storeHeld({ ...held, waiting, refusal: undefined });
    hurry();
  };
  /** @type {Choice[]} */
  const choices = [[_("Try again"), () => send(held.waiting)], [_("Download"), download]];
  if (line) choices.unshift([_("Correct it"), () => correctRound(open, line)]);
  if (refused) choices.push([_("Discard mine"), () => send(waitingWithout(open, refused))]);
  else choices.push([_("Discard mine"), () => discardGame(held.saved.uid)]);
  return questionView(_("This could not be saved. %(cause)s", { cause: message }), choices);
}

/** @param {HeldGame} held */
export function binnedView(held) {
  /** @type {Choice[]} */
  const choices = [[_("Download"), download]];
  if (linkTo("game")) choices.unshift([_("Restore it"), () => leave(() => linkTo("game"))]);
  if (held.waiting.length) choices.push([_("Discard mine"), () => discardGame(held.saved.uid)]);
  return questionView(_("This game is in the bin. Restore it first."), choices);
}

/** @param {import("../legacy/release_1_outbox.js").OldQuestion} question */
export function oldQuestionView({ uid, message, choices = [[_("Try again"), {}], [_("Discard mine"), { withdrawn: true }]] }) {
  const answer = (/** @type {object} */ amendment) => () => {
    answerOldQuestion(uid, amendment);
    hurry();
  };
  return questionView(message, choices.map(([label, amendment]) => [label, answer(amendment)]));
}

/**
 * @param {OpenGame} open
 * @param {Change} refused
 */
function waitingWithout({ held: { saved }, game }, refused) {
  const round = saved.rounds.find(({ key }) => key === refused.round_key)?.data ?? null;
  const reversal = { ...refused, new: refused.round_key ? { round } : refused.old };
  return changesBetween(saved, withChanges(game, [reversal]));
}

export function confirmDiscarding() {
  return confirm(_("Discard what this phone has not saved of this game?"));
}

/** @param {string} uid */
function discardGame(uid) {
  if (!confirmDiscarding()) return;
  forgetHeld(uid);
  goTo("games", { replace: true });
}
