// Whether a game can have been played. The keys allow nothing else, but changed rules and files can.
// tests/script/test_checking.py holds these answers equal to those of scorekeeper/gin.
import { _ } from "../../shared/i18n.js";
import { countsOf, isSameValue, knockCount, seatsOf, upcardOf } from "./rounds.js";
import { playerCountsOf, wayFor } from "./ways/choose_way.js";

export const MAX_ROUNDS = 20_000;
export const MAX_POINTS = 1_000_000;
export const MAX_OPENING = 100_000_000;
export const MAX_NOTE_LENGTH = 2000;

/**
 * @param {Pick<Game, "players" | "rules" | "opening">} game
 * @returns {{setting: string, variant?: string, text: string} | undefined} the first setting that clashes with another, or with the players
 */
export function clashOf({ players, rules, opening }) {
  const fitsPlayers = playerCountsOf(rules).includes(players.length) && (rules.preset !== "partnership" || players.length === 4);
  if (!fitsPlayers) return { setting: "scoring", text: _("This way of play is not for %(count)d players.", { count: players.length }) };
  const { oklahoma, hollywood } = rules;
  /** @type {[boolean, string, string, string][]} Whether it holds, the variant, the setting at fault and the reason. */
  const clashes = [
    [oklahoma && rules.scoring === "melds", "oklahoma", "oklahoma", _("Oklahoma does not combine with meld scoring.")],
    [oklahoma && rules.knock_limit === 0, "oklahoma", "knock_limit", _("Oklahoma does not combine with a knock limit of 0.")],
    [hollywood && rules.scoring !== "classic", "hollywood", "hollywood", _("Hollywood needs classic scoring.")],
    [hollywood && rules.target === null, "hollywood", "target", _("Hollywood needs a target.")],
    [hollywood && rules.round_limit !== null, "hollywood", "round_limit", _("Hollywood cannot have a round limit.")],
    [hollywood && wayFor({ players, rules }).sides.length !== 2, "hollywood", "hollywood", _("Hollywood needs two sides.")],
    [hollywood && Object.values(opening).some(Boolean), "hollywood", "hollywood", _("Hollywood cannot start from opening totals.")],
  ];
  const found = clashes.find(([clashes]) => clashes);
  return found && { variant: found[1], setting: found[2], text: found[3] };
}

/**
 * @param {Game} game With all its rounds, and with rules that do not clash.
 * @returns {number} the number of the first round that its rules do not allow, or 0
 */
export function firstImpossibleRound(game) {
  const way = wayFor(game);
  const index = game.rounds.findIndex(({ data }) => !isPossibleRound(way, data));
  if (index >= 0) return index + 1;
  return isPossibleDeal(way, game.deal) ? 0 : game.rounds.length + 1;
}

/**
 * @param {Way} way
 * @param {Round} round
 */
function isPossibleRound(way, round) {
  if (!canSeat(way, round.seating)) return false;
  if (round.outcome === "draw") return true;
  if (round.points) return arePossiblePoints(way, round);
  if (way.countsMelds) return way.seats.every((seat) => isPossibleHand(way, round.hands?.[seat]));
  const hasTwoTables = way.firstSeating(0).tables.length === 2;
  return hasTwoTables ? round.tables?.length === 2 && arePossiblePlays(way, round.tables) : round.by !== undefined && arePossiblePlays(way, [round]);
}

/**
 * @param {Way} way
 * @param {Deal} deal
 */
function isPossibleDeal(way, { seating, upcards = {}, finished = {} }) {
  const tables = way.firstSeating(0).tables.length;
  const areTables = Object.keys({ ...upcards, ...finished }).every((table) => Number(table) < tables);
  return canSeat(way, seating) && areTables && Object.keys(finished).length < tables && arePossiblePlays(way, finished);
}

/**
 * @param {Way} way
 * @param {Seating | undefined} seating
 */
function canSeat(way, seating) {
  if (!seating) return true;
  const choices = way.seatings(seating);
  return choices.length ? choices.some((choice) => isSameValue(choice, seating)) : isSameValue(seating.tables, [way.seats]);
}

/**
 * Whether each table ended in a draw or in going out, and one seating puts the players at those tables.
 * @param {Way} way
 * @param {Round[] | Record<string, Round>} plays By table.
 */
function arePossiblePlays(way, plays) {
  const played = Object.entries(plays).filter(([, play]) => play.outcome !== "draw");
  const first = way.firstSeating(0);
  const fits = (/** @type {Seating} */ { tables }) => played.every(([table, play]) => isSameValue(tables[Number(table)], seatsOf(play)));
  return [first, ...way.seatings(first)].some(fits) && played.every(([, play]) => isPossibleGoingOut(way, play));
}

/**
 * @param {Way} way
 * @param {Round} play
 */
function isPossibleGoingOut(way, play) {
  const areCounts = Object.values(countsOf(play)).every((count) => count >= 0 && count <= way.maxDeadwood);
  return areCounts && (!way.usesUpcard || play.upcard !== undefined) && knockCount(play) <= way.knockLimit(upcardOf(play));
}

/**
 * @param {Way} way
 * @param {Round} round
 */
function arePossiblePoints(way, round) {
  const given = Object.values(round.points ?? {});
  if (!given.length || given.some((amount) => Math.abs(amount) > MAX_POINTS)) return false;
  const { points } = way.score(round);
  return way.layout.takesCorrections || (!round.correction && Math.min(...points) === 0 && Math.max(...points) > 0);
}

/**
 * @param {Way} way
 * @param {MeldCount | undefined} hand
 */
function isPossibleHand(way, hand) {
  if (!hand) return false;
  const { runs, sets, deadwood } = hand;
  const left = way.handSize - runs - sets;
  const areMelds = (runs === 0 || runs >= 3) && (sets === 0 || (sets >= 3 && sets !== 5));
  return areMelds && left >= 0 && deadwood >= left && deadwood <= Math.min(10 * left, way.maxDeadwood);
}
