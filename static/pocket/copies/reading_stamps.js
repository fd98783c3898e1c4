// Stamps in a game file. This is a port of scorekeeper/codec/stamps_json.py.
// Stamps that are damaged, or no longer fit what someone has edited, count as none.
import { MAX_STAMP } from "../../play/storage/stamps.js";
import { cleanName, faultOfName, foldCase } from "../../play/words/names.js";
import { UNSTORABLE, dayIn, isObject } from "./json_shapes.js";
import { Version, versionOfMarker } from "./versions.js";

/** @import { EarlierRecord, StampedPlayer } from "./roster.js" */

const MAX_STAMP_TEXT = 64;

/**
 * @param {any} data
 * @param {number} roundCount
 * @returns {import("./versions.js").Stamps | null}
 */
export function readStamps(data, roundCount) {
  if (!isObject(data) || !isStampText(data.origin)) return null;
  const { origin, rounds: pairs = [], details = {}, removed = {}, aliases = {}, seen = {} } = data;
  const arePairs = Array.isArray(pairs) && pairs.every((pair) => Array.isArray(pair) && pair.length === 2);
  if (!arePairs || ![details, removed, aliases, seen].every(isObject)) return null;
  const stamps = { ...versionOfMarker({ origin, details, removed, aliases, seen, latest: 0 }).stamps, rounds: new Map(pairs) };
  const ofRounds = [...stamps.rounds, ...stamps.removed, ...stamps.seen];
  const areStamps = [...stamps.details, ...ofRounds].every(([key, stamp]) => isStampText(key) && isStamp(stamp));
  const areKeys = [...ofRounds.map(([key]) => key), ...[...stamps.aliases].flat()].every(isRoundKey);
  if (!areStamps || !areKeys || pairs.length !== roundCount || stamps.rounds.size !== roundCount) return null;
  return { ...stamps, removed: new Map([...stamps.removed].filter(([key]) => !stamps.rounds.has(key))) };
}

/**
 * @param {any} data
 * @param {EarlierRecord["wins"][]} wins The file's earlier records. One that has only a stamp was cleared.
 */
export function readCopyStamps(data, wins) {
  const objectsIn = (/** @type {string} */ key) => (Array.isArray(data?.[key]) ? data[key].filter(isObject) : []);
  const pairOf = (/** @type {string[]} */ names) => names.map(foldCase).sort().join("\t");
  const records = new Map(wins.map((record) => [pairOf(record.map(([name]) => name)), { wins: record, stamp: 0 }]));
  for (const { players: names, stamp } of objectsIn("earlier_records")) {
    const areTwo = Array.isArray(names) && names.length === 2 && names.every(isCleanName) && foldCase(names[0]) !== foldCase(names[1]);
    if (areTwo && isStamp(stamp)) records.set(pairOf(names), { wins: records.get(pairOf(names))?.wins ?? names.map((name) => [name, 0]), stamp });
  }
  /** @type {Map<string, StampedPlayer>} */
  const players = new Map();
  for (const { name, stamp, known_as } of objectsIn("players")) {
    const areAliases = Array.isArray(known_as) && known_as.length > 0 && known_as.every(isStampText);
    if (areAliases && isCleanName(name) && isStamp(stamp)) players.set(foldCase(name), { name, stamp, known_as });
  }
  /** @type {Version[]} */
  const markers = objectsIn("deleted").flatMap((/** @type {unknown} */ marker) => readStamps(marker, 0) ?? []).map((/** @type {any} */ stamps) => new Version(stamps));
  return {
    savedOn: dayIn(data?.saved_on),
    players: [...players.values()],
    earlierRecords: [...records.values()],
    deleted: markers.filter(({ isDeleted }) => isDeleted).map((marker) => marker.asMarker()),
  };
}

/** @param {unknown} value */
export function isRoundKey(value) {
  return typeof value === "string" && /^[0-9a-z]{1,32}$/.test(value);
}

/** @param {any} value */
function isStamp(value) {
  return Number.isInteger(value) && value >= 0 && value <= MAX_STAMP;
}

/** @param {unknown} value */
function isStampText(value) {
  return typeof value === "string" && value !== "" && [...value].length <= MAX_STAMP_TEXT && !UNSTORABLE.test(value);
}

/** @param {unknown} value */
function isCleanName(value) {
  return typeof value === "string" && cleanName(value) === value && !faultOfName(value, []);
}
