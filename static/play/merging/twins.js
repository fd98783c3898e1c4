// Two phones may each start the same game. The server offers the games that this one could be.
import { isSameValue, reseated, seatsOf } from "../gin/rounds.js";
import { isOver } from "../gin/sheet.js";
import { roundsFitInto } from "../gin/ways/choose_way.js";
import { seatsIn } from "../storage/players.js";
import { compareSheets, isDoubtful } from "./comparing.js";

/**
 * @param {Game} mine
 * @param {Start | undefined} start
 * @param {Game[]} offered Oldest first.
 * @returns {{twin: Game, isCertain: boolean} | undefined} nothing if this game is another
 */
export function findTwin(mine, start, offered) {
  const candidates = offered.filter((twin) => roundsFitInto(mine, twin));
  const hasSameRules = (/** @type {Game} */ twin) => isSameValue(twin.rules, mine.rules);
  for (const twin of candidates) {
    const comparison = compareWithTwin(mine, twin);
    const shared = comparison.rows.filter((row) => row.kind === "both" && row.mine?.data.outcome !== "draw").length;
    // A single equal round may be chance, unless both games begin with it.
    const sharesMost = shared >= 2 && 2 * shared >= Math.min(mine.rounds.length, twin.rounds.length);
    const beginsAlike = shared > 0 && ["both", "rival"].includes(comparison.rows[0].kind);
    if (sharesMost || beginsAlike) {
      const isPlausible = sharesMost || isOver(mine) || !isOver(twin);
      return { twin, isCertain: isPlausible && hasSameRules(twin) && !isDoubtful(comparison) };
    }
  }
  // One phone may have corrected the only round that both have.
  const alike = candidates.find((twin) => twin.date === mine.date && compareWithTwin(mine, twin).rows[0]?.kind === "rival");
  if (alike) return { twin: alike, isCertain: false };
  const latest = candidates[candidates.length - 1];
  if (!latest || isOver(latest) || latest.next) return undefined;
  // If the players have left a game for a new one that is still empty, this phone's rounds may belong to the one that they left.
  const left = candidates.find((twin) => twin.rounds.length && !isOver(twin) && twin.date === mine.date);
  if (left && mine.rounds.length && !latest.rounds.length) return { twin: left, isCertain: false };
  if (latest.uid === start?.joins && !isOver(mine)) return { twin: latest, isCertain: true };
  // Play on another evening is another game, unless this phone has no rounds yet.
  const isOtherEvening = mine.rounds.length ? latest.date !== mine.date : latest.date < mine.date;
  if (latest.rounds.length && isOtherEvening) return undefined;
  const isOneEmpty = !latest.rounds.length || (start?.follows && !mine.rounds.length);
  return { twin: latest, isCertain: Boolean(isOneEmpty) && hasSameRules(latest) };
}

/**
 * Compares the sheets as if both phones had started from an empty copy of the twin.
 * @param {Game} mine
 * @param {Game} twin
 */
export function compareWithTwin(mine, twin) {
  const found = seatsIn(mine, twin);
  const seats = found.includes(-1) ? [...found.keys()] : found;
  const base = { ...twin, rounds: [], deal: {} };
  const own = { ...base, rounds: mine.rounds, deal: mine.deal, date: twin.rounds.length ? twin.date : mine.date };
  if (seats.some((seat, index) => seat !== index)) {
    const moved = (/** @type {number} */ seat) => seats[seat];
    own.rounds = mine.rounds.map(({ key, data }) => ({ key, data: reseated(data, moved) }));
    own.deal = reseatedDeal(mine.deal, moved);
  }
  return compareSheets(base, own, twin);
}

/**
 * Only a table's result is carried over to other seats. Upcards and the seating are dropped.
 * @param {Deal} deal
 * @param {(seat: number) => number} moved
 * @returns {Deal}
 */
function reseatedDeal({ finished }, moved) {
  const [play] = Object.values(finished ?? {}).map((result) => reseated(result, moved));
  return play?.by === undefined ? {} : { finished: { [Math.min(...seatsOf(play))]: play } };
}
