// Before a round is saved: has another phone just entered it?
import { positionOf, roundAt, roundCount } from "../gin/positions.js";
import { isSameRound, reseated } from "../gin/rounds.js";
import { isOwnKey } from "../storage/changes.js";
import { playOf } from "../storage/draft.js";
import { currentGame, heldGames } from "../storage/held_games.js";
import { seatsIn } from "../storage/players.js";


const MOMENTS_SECONDS = 180;

/**
 * @typedef {object} Rival
 * @property {Round} play What the other phone entered.
 * @property {boolean} isSame
 * @property {number} position
 * @property {KeyedRound} [round] The round that it is in, unless it is a waiting table.
 */

/**
 * @param {OpenGame} open
 * @param {Draft} draft
 * @returns {Rival | undefined}
 */
export function rivalOf(open, draft) {
  const play = playOf(draft);
  const found = (draft.purpose === "enter" && takenPlace(open.game, draft)) || recentlySaved(open.game, play) || endOfGameBefore(open, play);
  return found && { ...found, isSame: isSameRound(found.play, play) };
}

/**
 * Returns what another phone has entered in the draft's place since the draft was begun.
 * @param {Game} game
 * @param {Draft} draft
 */
function takenPlace(game, { after, position: begunAt, table = 0, play }) {
  const position = positionOf(game, after) ? positionOf(game, after) + 1 : begunAt;
  const round = roundAt(game, position);
  if (round) return { position, round, play: (!play?.points && round.data.tables?.[table]) || round.data };
  const waiting = game.deal.finished?.[table];
  return waiting && { position, play: waiting };
}

/**
 * After following its players to a rematch, a phone may be entering the round that ended the last game.
 * @param {OpenGame} open
 * @param {Round} play
 */
function endOfGameBefore({ held: { group }, game }, play) {
  const held = roundCount(game) ? undefined : heldGames(group).filter(({ saved }) => saved.next === game.uid).pop();
  if (!held) return undefined;
  const before = currentGame(held);
  const asSeatedBefore = reseated(play, (seat) => seatsIn(game, before)[seat]);
  const found = recentlySaved(before, asSeatedBefore);
  return found && { ...found, play };
}

/**
 * Finds the same result, saved by another phone moments ago and after this phone's last round.
 * @param {Game} game
 * @param {Round} play
 */
function recentlySaved(game, play) {
  const serverNow = game.now + (Date.now() - (game.heardAt ?? 0)) / 1000;
  // This goes by place on the sheet, since this phone's latest change may be an insert or an Undo.
  const ownLast = positionOf(game, game.rounds.filter(({ key }) => isOwnKey(key)).pop()?.key);
  for (const change of [...game.history.undo].reverse()) {
    if (isOwnKey(change.key) || serverNow - Number(change.at) > MOMENTS_SECONDS) continue;
    const same = playsReported(change).find((other) => isSameRound(other, play));
    const position = positionOf(game, change.round_key) || Math.min(Number(change.position), roundCount(game) + 1);
    if (same && position > ownLast) return { position, round: roundAt(game, position), play: same };
  }
  return undefined;
}

/**
 * The results that a change entered for the first time.
 * @param {Change} change
 * @returns {Round[]}
 */
function playsReported({ old, new: { round, deal } }) {
  if (old.round) return [];
  const byTable = round ? (round.tables ?? [round]) : (deal?.finished ?? {});
  return Object.entries(byTable).flatMap(([table, play]) => (old.deal?.finished?.[table] ? [] : [play]));
}
