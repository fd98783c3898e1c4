// Merging two versions of one game. Each round and each detail is taken from the later.
// This is a port of scorekeeper/copies/games.py. The file's version must have the keys used here.
import { MAX_ROUNDS, clashOf, firstImpossibleRound } from "../../play/gin/checking.js";
import { isSameResult, isSameValue } from "../../play/gin/rounds.js";
import { isRunningTally } from "../../play/gin/ways/way.js";
import { DETAILS } from "../../play/storage/changes.js";
import { stampAfter } from "../../play/storage/stamps.js";
import { eveningsByKey, orderOfRounds } from "./lining_up_versions.js";
import { Version, stampIn } from "./versions.js";

/** @type {(keyof Game)[]} */
const SCORING_DETAILS = ["rules", "opening"];
/** @type {(keyof Game)[]} */
const STAMPED_DETAILS = [...DETAILS, "deal"];

/**
 * @param {Version} own
 * @param {Version} filed
 * @returns {{result: Version | null, needsChoice: boolean}} There is no result if the two contradict each other, or make a game that cannot have been played.
 */
export function mergeVersions(own, filed) {
  const result = contradict(own, filed) || finishedDifferentTables(own, filed) ? null : joinedVersion(own, filed);
  if (!result || !isPossibleMerge(result, [own, filed])) return { result: null, needsChoice: true };
  return { result, needsChoice: mayBeSameDeals(own, filed) && !result.isDeleted };
}

/**
 * @param {Version} own
 * @param {Version} filed
 * @param {boolean} takesFile
 */
export function chosenVersion(own, filed, takesFile) {
  return takesFile ? joinedVersion(own, inPlaceOf(filed, own)) : joinedVersion(inPlaceOf(own, filed), filed.withStamps({ areGiven: true }));
}

/**
 * @param {Version} one
 * @param {Version} other
 */
export function differingDetails(one, other) {
  return STAMPED_DETAILS.filter((name) => !isSameValue(one.game?.[name], other.game?.[name]));
}

/**
 * @param {Version} one
 * @param {Version} other
 */
export function haveSameRounds(one, other) {
  const theirs = [...other.rounds.values()];
  return one.rounds.size === theirs.length && [...one.rounds.values()].every((round, index) => isSameResult(round, theirs[index]));
}

/**
 * The keys of the rounds that `other` lacks, or has with other figures.
 * @param {Version} one
 * @param {Version} other
 */
export function roundsNotAsIn(one, other) {
  const isAsThere = (/** @type {Round} */ round, /** @type {Round | undefined} */ theirs) => theirs && isSameResult(round, theirs);
  return [...one.rounds].filter(([key, round]) => !isAsThere(round, other.rounds.get(key))).map(([key]) => key);
}

/**
 * A person has chosen this version, so all in which it differs is stamped as the later.
 * @param {Version} winner
 * @param {Version} loser
 */
function inPlaceOf(winner, loser) {
  const now = stampAfter(Math.max(winner.latest, loser.latest));
  /** @type {(stamps: Map<string, number>, keys: string[]) => Map<string, number>} */
  const restamped = (stamps, keys) => keys.reduce((all, key) => all.set(key, now), new Map(stamps));
  return winner.withStamps({
    details: restamped(winner.stamps.details, differingDetails(winner, loser)),
    rounds: restamped(winner.stamps.rounds, roundsNotAsIn(winner, loser)),
    removed: restamped(winner.stamps.removed, [...loser.rounds.keys()].filter((key) => !winner.rounds.has(key))),
    areGiven: true,
  });
}

/**
 * Whether a round or the rules differ, and no stamp says which is the later.
 * @param {Version} own
 * @param {Version} filed
 */
function contradict(own, filed) {
  if (!own.game || !filed.game) return false;
  const isTie = (/** @type {"rounds" | "details"} */ part, /** @type {string} */ key) => stampIn(own.stamps[part], key) === stampIn(filed.stamps[part], key);
  const rounds = roundsNotAsIn(filed, own).filter((key) => own.rounds.has(key));
  const details = differingDetails(own, filed).filter((name) => SCORING_DETAILS.includes(name));
  return rounds.some((key) => isTie("rounds", key) || (!filed.stamps.areGiven && filed.stamps.hasOwnKeys)) || details.some((name) => isTie("details", name));
}

/**
 * Whether both added rounds on one evening, or to a game that has an end.
 * @param {Version} own
 * @param {Version} filed
 */
function mayBeSameDeals(own, filed) {
  const [onlyHere, onlyThere] = [own.roundsNewTo(filed), filed.roundsNewTo(own)];
  if (!onlyHere.length || !onlyThere.length) return false;
  if (!isRunningTally(own.game?.rules) || !isRunningTally(filed.game?.rules)) return true;
  const [here, there] = [own, filed].map(eveningsByKey);
  const evenings = new Set(onlyHere.map((key) => here.get(key)));
  return onlyThere.some((key) => evenings.has(there.get(key)));
}

/**
 * Whether each has one table of a partnership's round. The later would drop the other.
 * @param {Version} own
 * @param {Version} filed
 */
function finishedDifferentTables(own, filed) {
  return Object.keys({ ...own.game?.deal.finished, ...filed.game?.deal.finished }).length > 1 && !own.roundsNewTo(filed).length && !filed.roundsNewTo(own).length;
}

/**
 * @param {Version} own
 * @param {Version} filed
 */
function joinedVersion(own, filed) {
  const details = laterStamps(own.stamps.details, filed.stamps.details);
  const removed = laterStamps(own.stamps.removed, filed.stamps.removed);
  const live = new Map([...laterStamps(own.stamps.rounds, filed.stamps.rounds)].filter(([key, stamp]) => stamp >= stampIn(removed, key)));
  const taken = own.game && filed.game ? STAMPED_DETAILS.filter((name) => takesDetail(name, own, filed)) : [];
  const before = own.game ?? filed.game;
  const game = before && { ...before, ...Object.fromEntries(taken.map((name) => [name, filed.game?.[name]])) };
  const order = orderOfRounds(own, filed, live, isRunningTally(game?.rules));
  const stamps = {
    origin: own.stamps.origin,
    details,
    rounds: new Map(order.map((key) => [key, stampIn(live, key)])),
    removed: new Map([...removed].filter(([key]) => !live.has(key))),
    aliases: new Map([...filed.stamps.aliases, ...own.stamps.aliases]),
    seen: seenByDeleters(own, filed, stampIn(details, "restored")),
    areGiven: true,
  };
  return new Version(stamps, game && { ...game, rounds: order.map((key) => ({ key, data: laterRound(key, own, filed) })) });
}

/**
 * @param {Map<string, number>} one
 * @param {Map<string, number>} other
 */
function laterStamps(one, other) {
  const later = new Map(other);
  for (const [key, stamp] of one) later.set(key, Math.max(stamp, stampIn(other, key)));
  return later;
}

/**
 * @param {keyof Game} name
 * @param {Version} own
 * @param {Version} filed
 */
function takesDetail(name, own, filed) {
  const [here, there] = [own, filed].map(({ stamps }) => stampIn(stamps.details, name));
  const [ours, theirs] = [own, filed].map(({ game }) => game?.[name]);
  if (name === "deal" && (here === there || !filed.stamps.areGiven)) {
    // The round in play belongs to the side that has played further.
    return (!own.roundsNewTo(filed).length && isSameValue(ours, {})) || filed.roundsNewTo(own).length > 0;
  }
  if (here !== there) return there > here;
  if (!filed.stamps.areGiven) return (name === "date" || name === "note") && !ours;
  // Both sides changed it before there were stamps. Any choice will do, if both make the same.
  return !SCORING_DETAILS.includes(name) && String(theirs || "") > String(ours || "");
}

/**
 * @param {Version} own
 * @param {Version} filed
 * @param {number} restored
 */
function seenByDeleters(own, filed, restored) {
  const [here, there] = [own, filed].map(({ stamps }) => (stampIn(stamps.details, "deleted") > restored ? stamps.seen : new Map()));
  if (own.game || filed.stamps.areGiven) return laterStamps(here, there);
  // An old export's rounds cannot be compared with a marker, only counted.
  return laterStamps(here, new Map([...filed.stamps.rounds].slice(0, here.size)));
}

/**
 * @param {string} key A round that one side or both have.
 * @param {Version} own
 * @param {Version} filed
 */
function laterRound(key, own, filed) {
  const [ours, theirs] = [own, filed].map(({ rounds }) => rounds.get(key));
  if (!ours || !theirs) return /** @type {Round} */ (ours ?? theirs);
  // Only a running tally's file says when each round was entered.
  return stampIn(filed.stamps.rounds, key) > stampIn(own.stamps.rounds, key) ? { ...theirs, entered: theirs.entered ?? ours.entered } : ours;
}

/**
 * One side may have lowered the knock limit, say, while the other knocked with more.
 * @param {Version} result
 * @param {Version[]} sides
 */
function isPossibleMerge(result, sides) {
  const { game } = result;
  if (!game || sides.some((side) => !differingDetails(side, result).length && haveSameRounds(side, result))) return true;
  return game.rounds.length <= MAX_ROUNDS && !clashOf(game) && !firstImpossibleRound(game);
}
