// Who is this? A player is a uid. The name decides only for someone whom the server has not met yet.
import { foldName } from "../words/names.js";

/** @typedef {Pick<Game, "players" | "player_uids">} Seated */

/**
 * @param {Seated} game
 * @param {Seated} other
 * @returns {number[]} for each player of `game`, their seat in `other`, or -1
 */
export function seatsIn(game, other) {
  return game.players.map((name, seat) =>
    other.players.findIndex((otherName, otherSeat) => {
      const [uid, otherUid] = [game.player_uids?.[seat], other.player_uids?.[otherSeat]];
      return uid && otherUid ? uid === otherUid : foldName(name) === foldName(otherName);
    }),
  );
}

/**
 * @param {Seated} game
 * @param {Seated} other
 */
export function hasSamePlayers(game, other) {
  return game.players.length === other.players.length && !seatsIn(game, other).includes(-1);
}
