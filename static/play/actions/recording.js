// Turning what was entered into changes that wait on this phone.
import { _, figure } from "../../shared/i18n.js";
import { MAX_ROUNDS } from "../gin/checking.js";
import { hasAllRounds, indexAt, roundCount } from "../gin/positions.js";
import { isSameResult } from "../gin/rounds.js";
import { isOver, scoreGame } from "../gin/sheet.js";
import { changeTo, changesBetween, newKey, valuesOfPlay, withChanges } from "../storage/changes.js";
import { eveningOf, eveningOfRound, lastEveningOf, playersNow } from "../storage/evenings.js";
import { heldAnew, storeHeld, storeWithChange } from "../storage/held_games.js";
import { setOwnGame, stayIn } from "../storage/own_game.js";
import { prefers, setPreferences } from "../storage/preferences.js";
import { nextRedo, nextUndo, rulesBeforeEarlyEnd, stacksOf } from "../storage/undoing.js";
import { hurry } from "../sync/turns.js";
import { describeDifference, describeSaved } from "../words/notices.js";
import { news, serverIsNeeded, tell } from "./news.js";
import { openWholeGame } from "./open_game.js";
import { noteReading } from "./whereabouts.js";

/**
 * @param {OpenGame} open
 * @param {Change} asked
 * @param {import("../words/notices.js").Cause} [cause] Leave it out if the screen already shows why.
 */
export function record({ held, game }, asked, cause) {
  const change = withoutEarlyEnd(held, game, asked);
  const after = withChanges(game, [change]);
  if (roundCount(after) > Math.max(MAX_ROUNDS, roundCount(game))) {
    tell(_("A game holds up to %(max)s rounds. Start a new one.", { max: figure(MAX_ROUNDS) }));
    return;
  }
  // Ann corrects a round that the server refused. Only the corrected one is sent, or it would be refused again.
  if (held.refusal?.key) storeHeld(heldAnew(held, held.saved, changesBetween(held.saved, after)));
  else storeWithChange({ ...held, refusal: undefined }, change);
  if (!isOver(game)) setOwnGame(game.uid);
  if (change.new.round && !prefers("hasSavedARound")) setPreferences({ hasSavedARound: true });
  stayIn(game);
  noteReading();
  news.notice = cause ? describeDifference(game, after, cause) : "";
  news.saved = cause ? "" : describeSaved(game, after);
  news.redone = cause === "redo" ? news.notice : "";
  news.lastChange = change.key;
  hurry();
}

/**
 * A game to 100 was ended early at 62–48. If a round is added or removed, or corrected to make a tie, it goes on to 100.
 * @param {HeldGame} held
 * @param {Game} game
 * @param {Change} change
 * @returns {Change}
 */
function withoutEarlyEnd(held, game, change) {
  const rules = change.round_key && !change.takes_back && rulesBeforeEarlyEnd(held);
  if (!rules || rules.round_limit === game.rules.round_limit || !stacksOf(held).undo.some(({ old }) => old.rules)) return change;
  const staysWon = change.old.round && change.new.round && isOver(withChanges(game, [change]));
  return staysWon ? change : { ...change, old: { ...change.old, rules: game.rules }, new: { ...change.new, rules } };
}

/**
 * Records one table's result for the round in play.
 * @param {OpenGame} open
 * @param {number} table
 * @param {Round} play
 */
export function recordPlay(open, table, play) {
  const { game, sheet } = open;
  const values = valuesOfPlay(sheet, table, play);
  if (values.round) {
    values.round = { ...values.round, entered: playersNow() };
    if (!roundCount(game) && !game.date_is_set && game.date !== eveningOf()) values.date = eveningOf();
  }
  record(open, changeTo(game, values, values.round ? newKey() : null));
}

/**
 * @param {OpenGame} open
 * @param {Deal} changes
 * @param {"own"} [cause]
 */
export function recordDeal(open, changes, cause) {
  const parts = Object.entries({ ...open.game.deal, ...changes }).filter(([, value]) => value);
  record(open, changeTo(open.game, { deal: Object.fromEntries(parts) }), cause);
}

/** @param {OpenGame} open */
export function recordNextDealer(open) {
  const { game, way, sheet } = open;
  const inTurn = way.seats.map((seat) => (game.first_dealer + 1 + seat) % way.seats.length);
  const next = inTurn.find((seat) => way.firstSeating(seat).dealer !== sheet.seating.dealer);
  if (next !== undefined) record(open, changeTo(game, { first_dealer: next }));
}

/** @param {OpenGame} open */
export function canUndo({ held }) {
  return Boolean(nextUndo(held) || (!hasAllRounds(held.saved) && held.saved.history.more));
}

/**
 * Whether Undo would reopen a game that was won on an earlier evening, and so change the all-time count.
 * @param {OpenGame} open
 */
export function undoReopensOldGame({ held, game, sheet }) {
  const change = nextUndo(held);
  const isOldWin = sheet.standing.winner !== null && lastEveningOf(game) < eveningOf();
  return isOldWin && change !== undefined && scoreGame(withChanges(game, [change])).standing.winner !== sheet.standing.winner;
}

/**
 * @param {OpenGame} open
 * @param {"undo" | "redo"} direction
 */
export function takeBack(open, direction) {
  const next = direction === "undo" ? nextUndo : nextRedo;
  const usable = reachesBack(open.game, next(open.held)) ? (openWholeGame() ?? open) : open;
  const change = next(usable.held);
  if (reachesBack(usable.game, change)) tell(serverIsNeeded());
  else if (change) record(usable, change, direction);
  // If five rounds were moved from Tuesday to Monday, one Undo moves all five back.
  const rest = change && eveningsOfMove(change) && openWholeGame();
  const following = rest && next(rest.held);
  if (following && following.round_key !== change.round_key && eveningsOfMove(following) === eveningsOfMove(change)) takeBack(rest, direction);
}

/**
 * @param {Change} change
 * @returns {string | false} the two evenings, if it only moves a round from one to the other
 */
function eveningsOfMove({ old: { round: before }, new: { round: after } }) {
  return Boolean(before && after && isSameResult(before, after)) && [before, after].map((round) => round && eveningOfRound(round)).join();
}

/**
 * Whether a change needs a long game's earlier rounds.
 * @param {Game} game
 * @param {Change | undefined} change
 */
function reachesBack(game, change) {
  if (hasAllRounds(game)) return false;
  return !change || "rules" in change.new || (change.round_key !== null && indexAt(game, Number(change.position)) <= 0);
}
