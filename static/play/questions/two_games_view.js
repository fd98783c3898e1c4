// One deal in two games: Bob entered it in the old game, and Ann in the new one that she had just started.
import { _ } from "../../shared/i18n.js";
import { load, store } from "../../shared/storage.js";
import { reseated } from "../gin/rounds.js";
import { scoreGame } from "../gin/sheet.js";
import { isSameWay, wayFor } from "../gin/ways/choose_way.js";
import { SHORTEST_DEAL_SECONDS, SLOW_ENTRY_SECONDS, mayBeOneDeal, secondsApart } from "../merging/likeness.js";
import { questionView } from "../panel/rival_view.js";
import { changeTo, isOwnKey } from "../storage/changes.js";
import { currentGame, heldGames, storeWithChange } from "../storage/held_games.js";
import { hasSamePlayers, seatsIn } from "../storage/players.js";
import { hurry } from "../sync/turns.js";
import { shownNames } from "../words/names.js";
import { describeRound } from "../words/round_words.js";

/** A game to 100 seldom has more, and a running tally may have thousands. */
const LAST_ROUNDS = 20;

/**
 * "Count it once" always removes the old game's round, so one round remains even if Ann and Bob both tap it.
 * @param {string} group
 */
export function twoGamesQuestion(group) {
  const games = heldGames(group).filter(({ rival }) => !rival);
  const [found] = games.filter(({ saved }) => saved.next).flatMap((held) => games.flatMap((later) => doublesToAskAbout(held, later)));
  if (!found) return undefined;
  const { left, game, early, late } = found;
  const names = shownNames(game.players);
  const countOnce = () => {
    storeWithChange(left, changeTo(game, { round: null }, early.key));
    hurry();
  };
  const keepBoth = () => store(`apart:${game.uid}`, [...keptApart(game), early.key + late.key]);
  const values = { later: describeRound(late.data, names), left: describeRound(early.data, names) };
  const asked = _("Two phones may have entered one round in two games.\nIn the game that goes on: %(later)s.\nIn the game that the players left: %(left)s.", values);
  const isWinLost = isWon(game) && !isWon({ ...game, rounds: game.rounds.filter(({ key }) => key !== early.key) });
  const warning = isWinLost ? `\n${_("If it counts once, that game is no longer won.")}` : "";
  return questionView(asked + warning, [[_("Count it once"), countOnce], [_("They are two rounds"), keepBoth]]);
}

/** @param {Game} game */
function isWon(game) {
  return scoreGame(game).standing.winner !== null;
}

/**
 * While Ann's game goes on, only Bob is asked, who entered the round in the game that was left. If he was offline
 * until a third game began, his phone may never see hers, so then any phone that has both games asks.
 * @param {HeldGame} left
 * @param {HeldGame} later
 */
function doublesToAskAbout(left, later) {
  const [one, other] = [left.saved, later.saved];
  if (one.next === other.uid) return roundsInBothGames(left, later).filter(({ early }) => isOwnKey(early.key));
  const areBothLeft = other.next && other.next !== one.uid;
  return areBothLeft && endsDuring(one, other) ? roundsInBothGames(left, later) : [];
}

/**
 * Whether one game's last round was entered while the other was in play. It holds for only one order of two games.
 * @param {Game} one
 * @param {Game} other
 */
function endsDuring(one, other) {
  const [end, otherStart, otherEnd] = [one.rounds.at(-1), other.rounds[0], other.rounds.at(-1)].map((round) => Date.parse(round?.data.entered ?? ""));
  const endsFirst = end < otherEnd || (end === otherEnd && one.uid < other.uid);
  return endsFirst && end + 1000 * SLOW_ENTRY_SECONDS >= otherStart;
}

/**
 * @param {HeldGame} left
 * @param {HeldGame} later
 */
function roundsInBothGames(left, later) {
  const [game, other] = [currentGame(left), currentGame(later)];
  if (game.deleted || other.deleted || !hasSamePlayers(game, other) || !isSameWay(game, other)) return [];
  // If Ann plays in game 1 and Bob in game 2 by turns, each phone may take its own game for the one that was left,
  // and both rounds would go. So going back to game 1 is asked about only if game 2 has a single round.
  if (game.next_is_earlier && game.rounds.length > 1) return [];
  const way = wayFor(game);
  const seated = (/** @type {Round} */ round) => reseated(round, (seat) => seatsIn(other, game)[seat]);
  const pairs = game.rounds.slice(-LAST_ROUNDS).flatMap((early) => other.rounds.slice(-LAST_ROUNDS).map((late) => ({ early, late })));
  const doubles = pairs.filter(({ early, late }) => {
    const seconds = secondsApart(early.data, late.data);
    if (isOwnKey(early.key) === isOwnKey(late.key) || !(seconds >= 0) || keptApart(game).includes(early.key + late.key)) return false;
    // If Ann types "Ann 52" and Bob a knock worth 22 in the same minute, one of them has slipped, so compare them as
    // after an outage. Further apart, they may be one game's last round and the next one's first.
    const shown = seconds < SHORTEST_DEAL_SECONDS ? undefined : seconds;
    return versionsOf(left, early).some((one) => versionsOf(later, late).some((two) => mayBeOneDeal(way, one, seated(two), shown)));
  });
  return doubles.map(({ early, late }) => ({ left, game, early, late: { ...late, data: seated(late.data) } }));
}

/**
 * Two phones may both enter 18, and one then correct it to 60. It is still one deal.
 * @param {HeldGame} held
 * @param {KeyedRound} round
 */
function versionsOf({ saved, waiting }, { key, data }) {
  return [data, ...[...saved.history.undo, ...waiting].flatMap(({ round_key: changed, old }) => (changed === key && old.round) || [])];
}

/**
 * @param {Game} game
 * @returns {string[]}
 */
function keptApart({ uid }) {
  return load(`apart:${uid}`) ?? [];
}
