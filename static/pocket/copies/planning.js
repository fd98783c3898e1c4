// What taking in a copy will change. Nothing is written here. This is a port of scorekeeper/copies/planning.py.
import { isSameValue } from "../../play/gin/rounds.js";
import { foldCase } from "../../play/words/names.js";
import { withKeysOf } from "./lining_up_versions.js";
import { chosenVersion, differingDetails, haveSameRounds, mergeVersions, roundsNotAsIn } from "./merging_versions.js";
import { Roster, distinctLineups, meetingsIn } from "./roster.js";
import { Version, stampIn } from "./versions.js";

/** @import { EarlierRecord, StampedPlayer } from "./roster.js" */

/**
 * @typedef {"both" | "all" | "here" | "file" | "bring_back"} CopyAnswer
 * @typedef {"new" | "extended" | "corrected" | "deleted" | "restored" | "stays_deleted" | "same" | "unseen" | "repeated"} Effect
 * @typedef {{games: Version[], players: StampedPlayer[], earlierRecords: EarlierRecord[]}} Copy Live games come before deleted ones.
 *
 * @typedef {object} Outcome What becomes of one of the file's games.
 * @property {Version} [own] The game here that `result` replaces. Without one, `result` is added.
 * @property {Version} result
 * @property {Effect} effect
 * @property {Version} [rival] The game here with which the file's needs a person's answer.
 * @property {CopyAnswer[]} [answers] What a person may say about it.
 * @property {boolean} [isReseated] The copy seats other players, and `result` has their new names.
 *
 * @typedef {{own: Copy, filed: Copy, outcomes: Outcome[], roster: Roster, earlierRecords: EarlierRecord[], changedRecords: EarlierRecord[]}} Plan
 */

export const GAME_UID = /^[0-9a-f]{16}$/;

/**
 * @param {Copy} own
 * @param {Copy} filed
 * @param {Record<number, CopyAnswer | undefined>} answers By index in the file.
 * @returns {Plan}
 */
export function planCopy(own, filed, answers) {
  const pairs = pairedGames(own.games, filed.games);
  const roster = rosterAfter(own, filed, pairs);
  const deletionOf = (/** @type {Version} */ { stamps }) => `${stamps.origin} ${stampIn(stamps.details, "deleted")}`;
  const deletions = new Set(own.games.filter(({ isDeleted }) => isDeleted).map(deletionOf));
  /** @type {Outcome[]} */
  const outcomes = filed.games.map((version, index) => {
    const mine = pairs.get(version);
    if (!mine && !version.game && deletions.has(deletionOf(version))) return { result: version, effect: "repeated" };
    return mine && seatsSamePlayers(mine, version, roster) ? withSeatsSettled(outcomeOf(mine, version, answers[index]), version, roster) : addedOutcome(version);
  });
  const [before, after] = [[], filed.earlierRecords].map((records) => roster.laterRecords(own.earlierRecords, records));
  const changedRecords = [...after].filter(([pair, record]) => !isSameValue(record, before.get(pair))).map(([, record]) => record);
  return { own, filed, outcomes, roster, earlierRecords: [...after.values()], changedRecords };
}

/**
 * Pairs the file's games with those here that have the same origin, one to one.
 * @param {Version[]} own
 * @param {Version[]} filed
 */
function pairedGames(own, filed) {
  // An old export gives only the id, which for a second version is not its origin.
  const here = versionsBy(own, ({ stamps, game }) => [stamps.origin, game?.id ?? stamps.origin]);
  /** @type {Map<Version, Version>} */
  const pairs = new Map();
  const taken = new Set();
  for (const [origin, versions] of versionsBy(filed, ({ stamps }) => [stamps.origin])) {
    const candidates = versions.flatMap((version) => (here.get(origin) ?? []).filter((mine) => mayBeOneGame(mine, version)).map((mine) => ({ mine, version, distance: 0, shared: 0, length: 0 })));
    // If two versions of this game were both kept, each goes with the one that is most like it.
    if (candidates.length > 1) for (const pair of candidates) Object.assign(pair, distanceBetween(pair.mine, pair.version));
    for (const { mine, version } of candidates.sort((one, other) => one.distance - other.distance || other.shared - one.shared || one.length - other.length)) {
      if (pairs.has(version) || taken.has(mine)) continue;
      pairs.set(version, mine);
      taken.add(mine);
    }
  }
  return pairs;
}

/**
 * @param {Version[]} versions
 * @param {(version: Version) => string[]} namesOf
 */
function versionsBy(versions, namesOf) {
  /** @type {Map<string, Version[]>} */
  const found = new Map();
  for (const version of versions) {
    for (const name of new Set(namesOf(version))) found.set(name, [...(found.get(name) ?? []), version]);
  }
  return found;
}

/**
 * @param {Version} own
 * @param {Version} filed
 */
function distanceBetween(own, filed) {
  const aligned = withKeysOf(own, filed);
  const { result, needsChoice } = mergeVersions(own, aligned);
  const parts = /** @type {const} */ (["details", "rounds", "removed", "seen"]);
  const differs = (/** @type {Version} */ { stamps }) => parts.some((part) => !isSameValue(Object.fromEntries(stamps[part]), Object.fromEntries(own.stamps[part])));
  let rank = Number(!result || (own.isDeleted ? !result.isDeleted : differs(result)));
  // A marker goes first to a game that it deletes, and then to one that is deleted already.
  if (!filed.game) rank = result?.isDeleted ? 1 : 3;
  if (!filed.game && own.isDeleted) rank = 2;
  return { distance: 4 * Number(needsChoice) + rank, shared: sharedKeys(own, aligned), length: own.keys.size };
}

/**
 * @param {Version} one
 * @param {Version} other
 */
function sharedKeys(one, other) {
  return [...one.keys].filter((key) => other.keys.has(key)).length;
}

/**
 * Whether the origin alone says which game this is. Two files may both call a game “1”.
 * @param {Version} filed
 */
function isSurelyNamed({ stamps }) {
  return GAME_UID.test(stamps.origin) && (stamps.areGiven || stamps.hasOwnKeys);
}

/**
 * @param {Version} own
 * @param {Version} filed
 */
function mayBeOneGame(own, filed) {
  if (filed.stamps.areGiven && filed.stamps.origin !== own.stamps.origin) return false;
  const isUid = GAME_UID.test(filed.stamps.origin);
  const [here, there] = [own.game, filed.game];
  if (!here || !there) return isUid || sharedKeys(own, withKeysOf(own, filed)) > 0;
  if (here.players.length !== there.players.length) return false;
  const isSameDay = here.date === there.date;
  if (isSurelyNamed(filed) || (isSameDay && isUid)) return true;
  const alike = here.players.map((name, seat) => foldCase(name) === foldCase(there.players[seat]));
  if (isSameDay) return alike.includes(true);
  return !alike.includes(false) && (isUid || sharedKeys(own, withKeysOf(own, filed)) > 0);
}

/**
 * @param {Version} own
 * @param {Version} filed
 * @param {Roster} roster
 */
function seatsSamePlayers(own, filed, roster) {
  const [here, there] = [own.game, filed.game];
  return isSurelyNamed(filed) || !here || !there || here.players.every((name, seat) => roster.numberHere(name) === roster.numberThere(there.players[seat]));
}

/**
 * @param {Copy} own
 * @param {Copy} filed
 * @param {Map<Version, Version>} pairs
 */
function rosterAfter(own, filed, pairs) {
  const [here, there] = [own, filed].map(({ games }) => distinctLineups(games.flatMap(({ game }) => (game ? [game.players] : []))));
  const roster = new Roster(own.players, meetingsIn(here, own.earlierRecords), meetingsIn(there, filed.earlierRecords));
  const seats = seatsInShared(pairs);
  roster.takeStamped(filed.players, seats);
  for (const name of [...there.flat(), ...filed.earlierRecords.flatMap(({ wins }) => wins.map(([player]) => player))]) roster.takeName(name, seats);
  roster.settleNames();
  return roster;
}

/**
 * For each folded name in the file, who has that seat here, if all the shared games agree.
 * @param {Map<Version, Version>} pairs
 */
function seatsInShared(pairs) {
  /** @type {Map<string, string>} */
  const seats = new Map();
  for (const [{ game: there }, { game: here }] of pairs) {
    if (!here || !there) continue;
    there.players.map(foldCase).forEach((folded, seat) => {
      const name = here.players[seat];
      seats.set(folded, (seats.get(folded) ?? name) === name ? name : "");
    });
  }
  return seats;
}

/**
 * @param {Version} filed
 * @returns {Outcome}
 */
function addedOutcome(filed) {
  return { result: filed.withStamps({ areGiven: true }), effect: filed.game ? "new" : "unseen" };
}

/**
 * @param {Version} own
 * @param {Version} filed
 * @param {CopyAnswer | undefined} answer
 * @returns {Outcome}
 */
function outcomeOf(own, filed, answer) {
  const aligned = withKeysOf(own, filed);
  const { result, needsChoice } = mergeVersions(own, aligned);
  if (result && !needsChoice) {
    const effect = effectOn(own, filed, result);
    if (effect !== "stays_deleted") return { own, result, effect };
    return answer === "bring_back" ? { own, result: result.moved(false), effect: "restored", answers: [answer] } : { own, result, effect, answers: ["bring_back"] };
  }
  /** @type {CopyAnswer[]} */
  const answers = result ? ["both", "all", "here", "file"] : ["both", "here", "file"];
  let kept = answer === "all" ? result : null;
  if (answer === "here" || answer === "file") kept = chosenVersion(own, aligned, answer === "file");
  return { ...(kept ? { own, result: kept, effect: effectOn(own, filed, kept) } : addedOutcome(filed)), rival: own, answers };
}

/**
 * If Rob was merged into Bob, and a copy shows that they are two, Rob gets his seats back.
 * @param {Outcome} outcome
 * @param {Version} filed
 * @param {Roster} roster
 * @returns {Outcome}
 */
function withSeatsSettled(outcome, filed, roster) {
  const { own, result, effect } = outcome;
  if (!own?.game || !filed.game || !result.game || !filed.stamps.areGiven || result.isDeleted) return outcome;
  const here = own.game.players.map((name) => roster.numberHere(name));
  const there = filed.game.players.map((name) => roster.numberThere(name));
  if (isSameValue(here, there)) return outcome;
  const [ours, theirs] = [own, filed].map(({ stamps }) => stampIn(stamps.details, "players"));
  // The raised stamp keeps an older copy from changing the seats back.
  const settled = ours === theirs ? result.withStamps({ details: new Map([...result.stamps.details, ["players", ours + 1]]) }) : result;
  if ((theirs - ours || roster.compareSeats(there, here)) < 0) return { ...outcome, result: settled };
  const game = { ...result.game, players: there.map((number) => roster.player(number).name) };
  return { ...outcome, result: new Version(settled.stamps, game), effect: effect === "restored" ? effect : "corrected", isReseated: true };
}

/**
 * @param {Version} own
 * @param {Version} filed
 * @param {Version} result
 * @returns {Effect}
 */
function effectOn(own, filed, result) {
  if (result.isDeleted) {
    if (!own.isDeleted) return "deleted";
    return filed.game ? "stays_deleted" : "unseen";
  }
  if (!result.game) return "unseen";
  if (own.isDeleted || !own.game) return "restored";
  const details = differingDetails(own, result);
  if (!details.length && haveSameRounds(own, result)) return "same";
  // A game takes its date from its first round.
  const isUncorrected = details.every((name) => name === "deal" || (name === "date" && !own.rounds.size));
  return result.rounds.size > own.rounds.size && !roundsNotAsIn(own, result).length && isUncorrected ? "extended" : "corrected";
}
