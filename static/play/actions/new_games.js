// Starting a game on the phone. It reaches the server like any other change.
import { isOver, scoreGame } from "../gin/sheet.js";
import { changesBetween, randomHex } from "../storage/changes.js";
import { eveningOf } from "../storage/evenings.js";
import { currentGame, emptyGame, heldGames, loadHeld, storeHeld } from "../storage/held_games.js";
import { thisLink } from "../storage/links.js";
import { ownGame } from "../storage/own_game.js";
import { hasSamePlayers } from "../storage/players.js";
import { rulesBeforeEarlyEnd } from "../storage/undoing.js";
import { hurry } from "../sync/turns.js";
import { goTo } from "./navigation.js";
import { enterGame } from "./whereabouts.js";

/** @typedef {Pick<Game, "players" | "player_uids" | "rules" | "first_dealer">} Setup */

/**
 * @param {Setup} setup
 * @param {Game} [before] The game that its players come from.
 * @param {BySeat} [opening]
 */
export function startGame(setup, before, opening = {}) {
  const saved = emptyGame(setup, randomHex(16), eveningOf());
  hold(String(thisLink.group?.tag), saved, { ...saved, opening }, { follows: before && isOver(before) ? before.uid : null });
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
    enterGame(loadHeld(existing.saved.next)?.saved.uid ?? existing.saved.uid);
    return;
  }
  const { seats, firstDealer } = way.rematch(standing.seating.dealer);
  const [players, uids] = [seats.map((seat) => game.players[seat]), seats.map((seat) => game.player_uids?.[seat] ?? null)];
  startGame({ players, player_uids: uids, rules: rulesBeforeEarlyEnd(finished), first_dealer: firstDealer }, game);
}

/**
 * Makes a game of play that was entered in the wrong one. If its players have begun their next game
 * already, the two are joined.
 * @param {string} group
 * @param {Game} before
 * @param {Pick<Game, "rounds" | "deal">} play
 */
export function moveToNextGame(group, before, { rounds, deal }) {
  const { way, standing } = scoreGame(before);
  const held = loadHeld(before.uid);
  const setup = { ...before, rules: held ? rulesBeforeEarlyEnd(held) : before.rules, first_dealer: way.rematch(standing.seating.dealer).firstDealer };
  const saved = emptyGame(setup, randomHex(16), eveningOf(rounds[0]?.data.entered));
  const [played, own] = [{ ...saved, rounds, deal }, loadHeld(ownGame())];
  // If this phone has since begun a rematch, this game is history, and other phones must not follow the players into it.
  const is_past = own !== null && own.saved.uid !== before.uid && isOver(played);
  hold(group, saved, played, { follows: before.uid, is_past, joins: is_past ? null : before.next });
  if (is_past) goTo(own.saved.uid);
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
  const known = earlier.filter((held) => hasSamePlayers(held.saved, saved)).map((held) => held.saved.uid).filter((uid) => uid !== start.joins);
  // Games are sent in this order, which must hold even if the phone's clock is put back.
  const heldSince = Math.max(Date.now(), ...earlier.map((held) => held.heldSince + 1));
  storeHeld({ group, saved, waiting: changesBetween(saved, played), heldSince, start: { ...start, known } });
}
