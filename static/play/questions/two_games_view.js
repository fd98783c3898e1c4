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
 * Only the phone that was in the game that was left is asked, so that two answers do not remove both rounds.
 * @param {string} group
 */
export function twoGamesQuestion(group) {
  const games = heldGames(group);
  const [found] = games.flatMap((held, index) => neighboursOf(held, games[index - 1]).flatMap((other) => roundsInBothGames(held, other)));
  if (!found) return undefined;
  const { held, game, own, saved } = found;
  const names = shownNames(game.players);
  const countOnce = () => {
    storeWithChange(held, changeTo(game, { round: null }, own.key));
    hurry();
  };
  const keepBoth = () => store(`apart:${game.uid}`, [...keptApart(game), own.key + saved.key]);
  const values = { saved: describeRound(saved.data, names), mine: describeRound(own.data, names) };
  const asked = _("Two phones may have entered one round in two games.\nSaved: %(saved)s.\nYours, in the game that the players left: %(mine)s.", values);
  return questionView(asked, [[_("Remove mine"), countOnce], [_("They are two rounds"), keepBoth]]);
}

/**
 * @param {HeldGame} held
 * @param {HeldGame | undefined} before The game that this phone held before it. That one's phone may have been
 *   offline until the players had left this one too, and then it never sees this one.
 */
function neighboursOf({ saved, rival }, before) {
  const next = !rival && loadHeld(saved.next);
  if (!next) return [];
  return before && before.saved.next && before.saved.next !== saved.uid && before.saved.uid !== saved.next ? [next, before] : [next];
}

/**
 * @param {HeldGame} held
 * @param {HeldGame} neighbour
 */
function roundsInBothGames(held, neighbour) {
  const [game, other] = [currentGame(held), currentGame(neighbour)];
  if (game.deleted || other.deleted || !hasSamePlayers(game, other) || !isSameWay(game, other)) return [];
  // If the players go back and forth, each phone may see its own game as the one that was left. So on
  // the way back, only a rematch that holds a single round is asked about.
  if (game.next_is_earlier && game.rounds.length > 1) return [];
  const mine = game.rounds.slice(-LAST_ROUNDS).filter(({ key }) => isOwnKey(key));
  const theirs = other.rounds
    .slice(-LAST_ROUNDS)
    .filter(({ key }) => !isOwnKey(key))
    .map(({ key, data }) => ({ key, data: reseated(data, (seat) => seatsIn(other, game)[seat]) }));
  const pairs = mine.flatMap((own) => theirs.map((saved) => ({ held, game, own, saved })));
  return pairs.filter(({ own, saved }) => {
    const seconds = secondsApart(own.data, saved.data);
    return seconds >= 0 && mayBeOneDeal(wayFor(game), own.data, saved.data, seconds) && !keptApart(game).includes(own.key + saved.key);
  });
}

/**
 * @param {Game} game
 * @returns {string[]}
 */
function keptApart({ uid }) {
  return load(`apart:${uid}`) ?? [];
}
