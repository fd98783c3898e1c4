// Starting a game on the phone. It reaches the server like any other change.
import { hasPlay, roundCount } from "../gin/positions.js";
import { isOver, scoreGame } from "../gin/sheet.js";
import { changesBetween, randomHex } from "../storage/changes.js";
import { eveningOf } from "../storage/evenings.js";
import { currentGame, emptyGame, heldGames, loadHeld, storeHeld } from "../storage/held_games.js";
import { thisLink } from "../storage/links.js";
import { ownGame, stayIn } from "../storage/own_game.js";
import { hasSamePlayers } from "../storage/players.js";
import { rulesBeforeEarlyEnd } from "../storage/undoing.js";
import { hurry } from "../sync/turns.js";
import { goTo } from "./navigation.js";
import { enterGame } from "./whereabouts.js";

/** @typedef {Pick<Game, "players" | "player_uids" | "rules" | "first_dealer">} Setup */

/**
 * @param {Setup} setup
 * @param {Game} [before] The game that its players come from.
 * @param {{opening?: BySeat, usual?: Rules}} [chosen] `usual` are the rules that were offered.
 */
export function startGame(setup, before, { opening = {}, usual = setup.rules } = {}) {
  const saved = emptyGame(setup, randomHex(16), eveningOf());
  const after = before && isOver(before) ? { follows: before.uid, ended_after: roundCount(before) } : { follows: null };
  hold(String(thisLink.group?.tag), saved, { ...saved, opening }, { ...after, usual });
  enterGame(saved.uid);
  hurry();
}

/** @param {OpenGame} open */
export function startRematch({ held: finished, game, way, sheet: { standing } }) {
  const existing = heldGames(thisLink.group?.tag).find((held) => {
    const follows = held.saved.uid === game.next || held.start?.follows === game.uid;
    return follows && hasSamePlayers(held.saved, game) && !currentGame(held).deleted && !isOver(currentGame(held));
  });
  if (existing) {
    // If Ann reopened this game after tapping Rematch, the empty rematch has this game as its `next`. Do not follow that.
    const later = existing.saved.next !== game.uid && loadHeld(existing.saved.next);
    if (!later) stayIn(existing.saved);
    enterGame((later || existing).saved.uid);
    return;
  }
  const { seats, firstDealer } = way.rematch(standing.seating.dealer);
  const [players, uids] = [seats.map((seat) => game.players[seat]), seats.map((seat) => game.player_uids?.[seat] ?? null)];
  startGame({ players, player_uids: uids, rules: rulesBeforeEarlyEnd(finished), first_dealer: firstDealer }, game);
}

/**
 * Bob entered two rounds in a game that Ann had already ended. They start a new game, which is joined to
 * her rematch if she has begun one.
 * @param {string} group
 * @param {Game} before
 * @param {Pick<Game, "rounds" | "deal"> & {date?: string}} play
 */
export function moveToNextGame(group, before, { rounds, deal, date }) {
  const { way, standing } = scoreGame(before);
  const held = loadHeld(before.uid);
  const setup = { ...before, rules: held ? rulesBeforeEarlyEnd(held) : before.rules, first_dealer: way.rematch(standing.seating.dealer).firstDealer };
  const saved = emptyGame(setup, randomHex(16), eveningOf(rounds[0]?.data.entered));
  const [played, own] = [{ ...saved, rounds, deal, date: date ?? saved.date }, loadHeld(ownGame())];
  // The moved rounds make a finished game, and this phone is already in a later one, so it stays there.
  const isPast = own !== null && own.saved.uid !== before.uid && isOver(played);
  hold(group, saved, played, { usual: setup.rules, ...(isPast ? { follows: null } : { follows: before.uid, joins: before.next }) });
  if (isPast) goTo(own.saved.uid);
  else enterGame(saved.uid);
  hurry();
}

/**
 * @param {string} group
 * @param {Game} saved
 * @param {Game} played
 * @param {Omit<Start, "known">} start
 */
function hold(group, saved, played, start) {
  const earlier = heldGames(group);
  // The last game is not ruled out as a twin: Ann may undo its winning round while Bob taps Rematch.
  const undecided = [start.joins, start.ended_after !== undefined && start.follows];
  const others = earlier.map(currentGame).filter((game) => hasSamePlayers(game, saved) && !undecided.includes(game.uid));
  const known = others.filter(isOver).map(({ uid }) => uid);
  // Bob's empty rematch gave way to a reopened game. When that ends again, Ann's Rematch may be joined to his.
  const unfinished = others.filter((game) => !isOver(game) && (hasPlay(game) || !start.follows));
  const left = Object.fromEntries(unfinished.map((game) => [game.uid, roundCount(game)]));
  // Games are sent in this order, which must hold even if the phone's clock is put back.
  const heldSince = Math.max(Date.now(), ...earlier.map((held) => held.heldSince + 1));
  storeHeld({ group, saved, waiting: changesBetween(saved, played), heldSince, start: { ...start, known, left } });
}
