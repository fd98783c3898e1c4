// One deal in two games: Bob entered it in the old game, and Ann in the new one that she had just started.
import { _ } from "../../shared/i18n.js";
import { load, store } from "../../shared/storage.js";
import { reseated } from "../gin/rounds.js";
import { isSameWay, wayFor } from "../gin/ways/choose_way.js";
import { mayBeOneDeal, secondsApart } from "../merging/likeness.js";
import { questionView } from "../panel/rival_view.js";
import { changeTo, isOwnKey } from "../storage/changes.js";
import { currentGame, heldGames, loadHeld, storeWithChange } from "../storage/held_games.js";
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
  const games = heldGames(group);
  const [found] = games.flatMap((held, index) => doublesAround(held, games[index - 1]));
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
  return questionView(asked, [[_("Count it once"), countOnce], [_("They are two rounds"), keepBoth]]);
}

/**
 * This phone's rounds in a game that was left, which another phone has entered in the game after or before it.
 * @param {HeldGame} held
 * @param {HeldGame | undefined} before The game that this phone held before it. If Bob was offline in game 1 until
 *   game 3 began, his phone never sees game 2, so Ann's phone must compare games 1 and 2.
 */
function doublesAround(held, before) {
  const { saved, rival } = held;
  const next = !rival && loadHeld(saved.next);
  if (!next) return [];
  const isPassedOver = before?.saved.next && !before.rival && before.saved.next !== saved.uid && before.saved.uid !== saved.next;
  return [
    ...roundsInBothGames(held, next).filter(({ early }) => isOwnKey(early.key)),
    ...(isPassedOver ? roundsInBothGames(before, held).filter(({ late }) => isOwnKey(late.key)) : []),
  ];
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
  const seated = (/** @type {Round} */ round) => reseated(round, (seat) => seatsIn(other, game)[seat]);
  const pairs = game.rounds.slice(-LAST_ROUNDS).flatMap((early) => other.rounds.slice(-LAST_ROUNDS).map((late) => ({ early, late })));
  const doubles = pairs.filter(({ early, late }) => {
    const seconds = secondsApart(early.data, late.data);
    if (isOwnKey(early.key) === isOwnKey(late.key) || !(seconds >= 0) || keptApart(game).includes(early.key + late.key)) return false;
    return versionsOf(left, early).some((one) => versionsOf(later, late).some((two) => mayBeOneDeal(wayFor(game), one, seated(two), seconds)));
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
