// One phone entered a deal in a game that its players were leaving, and another phone in the game that they went to.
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
 * The round always goes from the game that was left, so two phones that both answer do not remove both rounds.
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
 * @param {HeldGame | undefined} before The game that this phone held before it. That one's phone may have been
 *   offline until the players had left this one too, and then it never sees this one.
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
  // If the players go back and forth, each phone may see its own game as the one that was left. So on
  // the way back, only a rematch that holds a single round is asked about.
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
