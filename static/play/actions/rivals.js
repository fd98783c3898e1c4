// Before a round is saved: has another phone just entered it?
import { positionOf, roundAt, roundCount } from "../gin/positions.js";
import { reseated } from "../gin/rounds.js";
import { isSameWay, wayFor } from "../gin/ways/choose_way.js";
import { mayBeOneDeal } from "../merging/likeness.js";
import { isOwnKey } from "../storage/changes.js";
import { playOf } from "../storage/draft.js";
import { playersNow } from "../storage/evenings.js";
import { currentGame, heldGames } from "../storage/held_games.js";
import { hasSamePlayers, seatsIn } from "../storage/players.js";

/**
 * @typedef {object} Rival
 * @property {Round} play What the other phone entered.
 * @property {boolean} isSame
 * @property {number} position
 * @property {KeyedRound} [round] The round that it is in, unless it is a waiting table.
 * @property {boolean} [endedLastGame] It is not in this game, but in the one before.
 */

/**
 * @param {OpenGame} open
 * @param {Draft} draft
 * @returns {Rival | undefined}
 */
export function rivalOf({ held, game, sheet, way }, draft) {
  const play = { ...playOf(draft), entered: playersNow() };
  const taken = draft.purpose === "enter" && takenPlace(game, draft);
  if (taken) return { ...taken, isSame: mayBeOneDeal(way, taken.play, play) === "same" };
  // With partners, the other phone may have entered "12 points" for both tables, so the whole round is compared too.
  const { round = play } = draft.purpose === "enter" ? way.collect(game.deal, sheet.seating, draft.table ?? 0, play) : {};
  const ownLast = game.rounds.filter(({ key }) => isOwnKey(key)).at(-1);
  // If this phone entered round 5 and then inserted a round 2, only the rounds after that round 5 can be rivals.
  return justEntered(game, [play, round], positionOf(game, ownLast?.key)) ?? (ownLast ? undefined : endOfLastGame(held.group, game, [play, round]));
}

/**
 * Ann saves the winning gin and taps Rematch. Bob's phone follows her, and he enters that gin there.
 * @param {string} group
 * @param {Game} game
 * @param {Round[]} mine
 * @returns {Rival | undefined}
 */
function endOfLastGame(group, game, mine) {
  const before = heldGames(group).filter(({ saved }) => saved.next === game.uid && hasSamePlayers(saved, game) && isSameWay(saved, game));
  for (const last of before.map(currentGame)) {
    const seated = mine.map((round) => reseated(round, (seat) => seatsIn(game, last)[seat]));
    const found = justEntered(last, seated, roundCount(last) - 1);
    if (found) return { ...found, endedLastGame: true, play: reseated(found.play, (seat) => seatsIn(last, game)[seat]) };
  }
  return undefined;
}

/**
 * Bob began typing round 4, and Ann has saved a round 4 meanwhile. This returns hers.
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
 * Finds what another phone has saved moments ago, and may be the same deal. An equal round comes before a near one.
 * @param {Game} game
 * @param {Round[]} mine This table's result, and the round that it makes.
 * @param {number} after Rounds up to this position are passed over.
 * @returns {Rival | undefined}
 */
function justEntered(game, [play, wholeRound], after) {
  const way = wayFor(game);
  const serverNow = game.now + (Date.now() - (game.heardAt ?? 0)) / 1000;
  /** @type {Rival[]} */
  const found = [];
  for (const change of [...game.history.undo].reverse()) {
    const position = change.round_key ? positionOf(game, change.round_key) : Math.min(Number(change.position), roundCount(game) + 1);
    if (isOwnKey(change.key) || change.old.round || position <= after) continue;
    const round = roundAt(game, position);
    const pairs = play.points || round?.data.points ? [[round?.data, wholeRound]] : playsReported(change, round).map((theirs) => [theirs, play]);
    for (const [theirs, own] of pairs) {
      const verdict = theirs && own && mayBeOneDeal(way, theirs, own, serverNow - Number(change.at));
      if (verdict) found.push({ position, round, play: theirs, isSame: verdict === "same" });
    }
  }
  return found.find(({ isSame }) => isSame) ?? found[0];
}

/**
 * The results that a change entered, with later corrections. If table 1 was already waiting, that is only table 2's.
 * @param {Change} change
 * @param {KeyedRound | undefined} round
 * @returns {Round[]}
 */
function playsReported({ old, new: values }, round) {
  const entered = values.round ? (values.round.tables ?? [values.round]) : (values.deal?.finished ?? {});
  const now = round && (round.data.tables ?? [round.data]);
  return Object.entries(entered).flatMap(([table, play]) => (old.deal?.finished?.[table] ? [] : [now?.[Number(table)] ?? play]));
}
