// Opening a saved round to correct it, and what the parts of a correction do.
import { indexAt, roundAt, roundCount } from "../gin/positions.js";
import { isSameValue, reseated, seatsOf, sum } from "../gin/rounds.js";
import { WAITING_TABLE, playOf, roundOf, seatsAt, storeDraft } from "../storage/draft.js";
import { partsOf, swapping } from "./keys.js";
import { clearNews } from "./news.js";

/** @import { Keys } from "./keys.js" */

/**
 * @param {OpenGame} open
 * @param {Line} line
 */
export function correctRound({ game, way }, { key, round, before, after }) {
  const seating = seatingAsPlayed(way, round.seating ?? before.seating, round);
  const original = round.points ? { ...round, points: pointsBySide(way, round.points) } : round;
  const slot = { after: roundAt(game, before.entered)?.key ?? "", position: after.entered };
  storeDraft(game.uid, { purpose: "correct", ...slot, key, original, found: round, seating, ...partsOf(original, 0, seating) });
  clearNews();
}

/**
 * @param {OpenGame} open
 * @param {number} table
 * @param {Round} play
 */
export function correctWaitingTable({ game, sheet }, table, play) {
  const slot = { after: "", position: roundCount(game) + 1 };
  storeDraft(game.uid, { purpose: "correct", ...slot, key: WAITING_TABLE, original: play, found: play, seating: sheet.seating, ...partsOf(play, table) });
  clearNews();
}

/** @param {Keys} keys */
export function insertBefore({ open, draft: { after, position, key } }) {
  const { game, sheet } = open;
  const { seating } = sheet.lines[indexAt(game, position)]?.before ?? sheet.standing;
  storeDraft(game.uid, { purpose: "insert", after, position, key, seating, table: seating.tables.length > 1 ? undefined : 0 });
}

/** @param {Keys} keys */
export function swapPlayers(keys) {
  const { play } = keys.draft;
  const [one, other] = play?.points ? keys.open.way.sides.map(([seat]) => seat) : seatsAt(keys.draft);
  if (play) keys.change({ play: reseated(play, swapping(one, other)) });
}

/**
 * @param {Keys} keys
 * @param {number} table
 */
export function showTable(keys, table) {
  keys.change(partsOf(roundOf(keys.draft), table));
}

/**
 * A tap on "Bob had 16" opens an empty keypad for Bob. The 16 stands until a digit is typed.
 * @param {Keys} keys
 * @param {Ask[]} asks
 */
export function askAgain(keys, asks) {
  keys.change({ play: playOf(keys.draft), asks, typed: [""] });
}

/**
 * @param {Way} way
 * @param {Seating} proposed
 * @param {Round} round
 */
function seatingAsPlayed(way, proposed, round) {
  const pairs = (round.tables ?? [round]).filter((play) => play.by !== undefined).map(seatsOf);
  const fits = (/** @type {Seating} */ { tables }) => pairs.every((pair) => tables.some((seats) => isSameValue(seats, pair)));
  return [proposed, ...way.seatings(proposed)].find(fits) ?? proposed;
}

/**
 * The keypad enters a side's points under its first player.
 * @param {Way} way
 * @param {BySeat} points
 * @returns {BySeat}
 */
function pointsBySide(way, points) {
  const sides = way.sides.filter((seats) => seats.some((seat) => seat in points));
  return Object.fromEntries(sides.map((seats) => [seats[0], sum(seats.map((seat) => points[seat] ?? 0))]));
}
