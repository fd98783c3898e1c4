// The game that the screen has open.
import { load } from "../../shared/storage.js";
import { hasAllRounds, indexAt } from "../gin/positions.js";
import { scoreGame } from "../gin/sheet.js";
import { currentGame, loadHeld } from "../storage/held_games.js";
import { withEarlierRounds } from "../storage/long_games.js";
import { shownNames } from "../words/names.js";
import { place } from "./navigation.js";

/**
 * The game is read afresh each time, since another tab may have changed it.
 * @param {number} [roundsWanted] A long game's earlier rounds are included only if this many, or the draft, need them.
 * @returns {OpenGame | null}
 */
export function openGame(roundsWanted = 0) {
  const found = loadHeld(place.uid);
  if (!found) return null;
  const { saved } = found;
  const reachesBack = roundsWanted > saved.rounds.length || indexAt(saved, load(`draft:${place.uid}`)?.position) < 0;
  const held = reachesBack && !hasAllRounds(saved) ? { ...found, saved: withEarlierRounds(saved) ?? saved } : found;
  const game = currentGame(held);
  const sheet = scoreGame(game);
  return { held, game, sheet, way: sheet.way, names: shownNames(game.players) };
}

/** The open game with all its rounds, if the phone has them. */
export function openWholeGame() {
  return openGame(Infinity);
}
