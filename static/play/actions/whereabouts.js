// Which game is this phone in? The one that a link showed it, or else its players' latest.
//
// The phone returns to its own game, and follows its players from there. It never moves while a
// round is half entered or a result is being read, and it says when it has moved.
import { _ } from "../../shared/i18n.js";
import { load, store } from "../../shared/storage.js";
import { roundCount } from "../gin/positions.js";
import { isOver } from "../gin/sheet.js";
import { draftOf, isBegun } from "../storage/draft.js";
import { currentGame, hasUnsaved, heldGames, loadHeld } from "../storage/held_games.js";
import { thisLink } from "../storage/links.js";
import { isLeftBehind, ownGame, setOwnGame } from "../storage/own_game.js";
import { seatsIn } from "../storage/players.js";
import { describeMovingOn, describeReseating } from "../words/notices.js";
import { describeResult } from "../words/result_words.js";
import { goTo, isAboutGame, linkTo, place } from "./navigation.js";
import { tell } from "./news.js";
import { openGame } from "./open_game.js";

const READING_MS = 6000;
const NO_SEAT = "none";

let readAt = 0;

/** A result has just appeared, or a person has touched the screen, so the phone should stay for a moment. */
export function noteReading() {
  readAt = Date.now();
}

/** @param {string} uid */
export function enterGame(uid) {
  setOwnGame(uid);
  // Back must not return to a form that has done its work.
  goTo(uid, { replace: place.view === "new" });
}

/** With no game in its address, the screen opens the phone's own. */
export function returnToOwnGame() {
  const own = ownGame();
  if (!own) return;
  const held = loadHeld(own);
  if (held && isOver(currentGame(held))) store(`stays:${own}`, null);
  goTo(own, { replace: true });
}

/**
 * Makes a game the phone's own, unless it is only a look at an old game or at another table's.
 * @param {Game} game A game that was just opened.
 */
export function adoptIfFree(game) {
  if (isOver(game) || game.deleted || game.next) return;
  const held = loadHeld(ownGame());
  const own = held && currentGame(held);
  const isFree = !own || own.deleted || isOver(own);
  const isNextForItsPlayers = own && (!roundCount(game) || game.date > own.date) && seatsIn(game, own).some((seat) => seat >= 0);
  if (isFree || isNextForItsPlayers) setOwnGame(game.uid);
}

/**
 * If no game is open, open the group's current game. Guests follow their table.
 * @param {Group} group
 */
export function chooseGame(group) {
  if (place.view !== "game") return;
  if (group.guest) {
    followSeat(group);
  } else if (!place.uid && group.current) {
    setOwnGame(group.current);
    goTo(group.current, { replace: true });
  } else if (!place.uid) {
    location.replace(linkTo("games") ?? thisLink.home);
  }
}

/**
 * A phone does not return to a game in the bin.
 * @param {OpenGame} open
 */
export function leaveIfBinned({ held, game }) {
  if (!game.deleted || hasUnsaved(held) || ownGame() !== game.uid) return;
  setOwnGame(null);
  goTo("", { replace: true });
}

/**
 * Goes from the phone's own game to its players' latest, once the phone holds that.
 * @param {OpenGame} open
 * @returns {boolean} whether it moved
 */
export function followPlayers({ held, game, sheet, names }) {
  const next = loadHeld(game.next);
  const isBusy = hasUnsaved(held) || isBegun(draftOf(sheet));
  if (!next || !isLeftBehind(game) || ownGame() !== game.uid || isBusy) return false;
  const isWon = sheet.standing.winner !== null;
  if (isWon && Math.abs(Date.now() - readAt) < READING_MS) return false;
  enterGame(next.saved.uid);
  const followed = `${describeMovingOn(game)} ${_("This phone has followed them.")}`;
  tell(isWon && !game.next_is_earlier ? `${describeResult(sheet, names)} ${_("The next game has begun.")}` : followed);
  return true;
}

/**
 * Ann and Bob both tapped Rematch, and his game was joined to hers. His screen now shows hers.
 * @param {string} from
 * @param {string} to
 */
export function showJoinedGame(from, to) {
  if (ownGame() === from) setOwnGame(to);
  if (place.uid !== from) return;
  // With the uid set first, `goTo` sees no change of game, and so keeps a half-typed note.
  place.uid = to;
  if (isAboutGame()) goTo(location.hash.slice(1).replace(from, to), { replace: true });
}

/** @param {string} uid One that the phone no longer holds. */
export function leaveGame(uid) {
  if (ownGame() === uid) setOwnGame(null);
  if (place.uid === uid) goTo("games", { replace: true });
}

/** @type {string | null} The game that this page last took a guest to. */
let followedSeat = null;

/**
 * When Ann is seated at table 2 her phone goes there once, so that she can still look at table 1. With no seat
 * she waits on the link's own page, which brings her back.
 * @param {Group} group
 */
function followSeat({ tag, current, seat: words }) {
  const seat = current ?? NO_SEAT;
  followedSeat ??= load(`seat:${tag}`);
  if (place.uid && seat === followedSeat) return;
  const open = openGame();
  if (open && !open.held.saved.deleted && isBegun(draftOf(open.sheet))) return;
  if (!current && place.uid && heldGames(tag).some(hasUnsaved)) return;
  followedSeat = seat;
  store(`seat:${tag}`, seat);
  setOwnGame(current);
  if (current) goTo(current, { replace: true });
  else location.replace(thisLink.home);
  tell([open?.game.deleted && roundCount(open.game) && describeReseating(), words].filter(Boolean).join(" "));
}
