// Reading a game file, as scorekeeper/codec/game_json.py does. One fault refuses the whole file.
import { parsedJson } from "../../shared/fetching.js";
import { _, figure } from "../../shared/i18n.js";
import { MAX_NOTE_LENGTH, MAX_OPENING, MAX_ROUNDS, clashOf, firstImpossibleRound } from "../../play/gin/checking.js";
import { DECLARED, isValueOf } from "../../play/gin/settings.js";
import { emptyGame } from "../../play/storage/held_games.js";
import { cleanName, faultOfName, foldCase } from "../../play/words/names.js";
import { CopyError, UNSTORABLE, dayIn, expectPart, isObject, quotedKey, refuseMisspeltKeys, refuseRepeatedKeys } from "./json_shapes.js";
import { RoundReader } from "./reading_rounds.js";
import { isRoundKey, readCopyStamps, readStamps } from "./reading_stamps.js";
import { versionsInFile } from "./unstamped.js";

/** @import { EarlierRecord } from "./roster.js" */

const FILE_FORMAT = 1;
const MAX_ID_LENGTH = 64;
const MAX_EARLIER_WINS = 1_000_000;
const FILE_KEYS = ["format", "games", "nights", "payments", "currency", "earlier_records", "saved_rules", "hidden_players", "group_name", "stamps"];
const GAME_KEYS = ["format", "id", "date", "note", "notes", "abandoned", "players", "rules", "opening", "dealer", "rounds", "in_play", "stamps", "unsaved", "unscorable"];
const UNKNOWN_KEYS_NAMED = 5;

/**
 * @param {string} given
 * @returns {{copy: import("./planning.js").Copy, choices: import("../../play/storage/group_choices.js").GroupChoices, savedOn: string, unshown: string[]}} `unshown` names what else the file holds.
 */
export function readCopy(given) {
  // A file that came by way of a chat may still have its fence.
  const text = given.replace(/^\s*```\w*|```\s*$/g, "");
  const parsed = parsedJson(text);
  const data = Array.isArray(parsed) ? { games: parsed } : parsed;
  const { format = FILE_FORMAT, games: listed = [data] } = data ?? {};
  if (Number.isInteger(format) && format > FILE_FORMAT) throw new CopyError(_("The file has format %(number)d, from a newer version. Upgrade to read it.", { number: format }));
  if (format !== FILE_FORMAT || !Array.isArray(listed) || (listed.length > 0 && !listed.some((game) => game?.players))) {
    throw new CopyError(_("This is not a game file, or it is damaged. Choose a file that ends in .json, from Save a copy or from an export."));
  }
  refuseRepeatedKeys(text);
  /** @type {string[]} */
  const leftOut = [];
  const filed = listed.flatMap((game, index) => {
    try {
      return [readGame(game)];
    } catch (error) {
      if (!(error instanceof CopyError)) throw error;
      if (game?.unscorable && listed.length > 1) {
        leftOut.push(String(game.unscorable));
        return [];
      }
      throw new CopyError(_("Game %(number)d: %(cause)s", { number: index + 1, cause: error.message }));
    }
  });
  const head = data.games ? data : {};
  const { earlier_records: records = [] } = head;
  expectPart(Array.isArray(records), "earlier_records");
  const { savedOn, players, earlierRecords, deleted } = readCopyStamps(head.stamps, records.map(readEarlierWins));
  return { copy: { games: [...versionsInFile(filed), ...deleted], players, earlierRecords }, choices: readChoices(head), savedOn, unshown: [...unshownParts(head, listed), ...leftOut] };
}

/** @param {any} head */
function readChoices({ currency = null, saved_rules: listed = [] }) {
  expectPart(currency === null || /^[A-Z]{3}$/.test(currency), "currency");
  expectPart(Array.isArray(listed), "saved_rules");
  const saved = listed.map((/** @type {any} */ data) => {
    expectPart(typeof data?.name === "string" && [2, 3, 4].includes(data.players), "saved_rules");
    const choice = { name: cleanName(data.name), players: data.players, rules: readRules(data.rules) };
    expectPart(!faultOfName(choice.name, []) && !clashOf({ players: Array(choice.players).fill(""), rules: choice.rules, opening: {} }), "saved_rules");
    return choice;
  });
  return { currency, saved };
}

/**
 * @param {any} head
 * @param {any[]} games
 */
function unshownParts(head, games) {
  const parts = [
    [head.nights?.length, _("club nights")],
    [head.payments?.length, _("payments")],
    [head.hidden_players?.length, _("which players are hidden")],
    [head.group_name, _("a club's name")],
  ];
  const ofFile = Object.keys(head).filter((key) => !FILE_KEYS.includes(key));
  const unknown = new Set([...ofFile, ...games.flatMap((game) => Object.keys(game).filter((key) => !GAME_KEYS.includes(key)))]);
  return [...parts.filter(([isThere]) => isThere).map(([, name]) => name), ...[...unknown].slice(0, UNKNOWN_KEYS_NAMED).map(quotedKey)];
}

/**
 * @param {any} data
 * @returns {import("./unstamped.js").FiledGame}
 */
function readGame(data) {
  expectPart(isObject(data), "players");
  refuseMisspeltKeys(data, GAME_KEYS);
  const players = readNames(data.players);
  const listed = data.rounds ?? [];
  expectPart(Array.isArray(listed), "rounds");
  if (listed.length > MAX_ROUNDS) throw new CopyError(_("A game holds up to %(max)s rounds, and this has %(count)s.", { max: figure(MAX_ROUNDS), count: figure(listed.length) }));
  const reader = new RoundReader(players);
  const setup = { players, rules: readRules(data.rules ?? {}), first_dealer: reader.seat(data.dealer ?? players[0], "dealer") };
  expectPart((data.date ?? null) === null || dayIn(data.date) !== "", "date");
  const game = {
    ...emptyGame(setup, "", dayIn(data.date)),
    ...readLabels(data),
    date_is_set: true,
    opening: reader.numbers(data.opening ?? {}, "opening"),
    rounds: listed.map((/** @type {unknown} */ round) => ({ key: "", data: reader.round(round) })),
    deal: reader.deal(data.in_play ?? {}),
  };
  expectPart(Object.values(game.opening).every((total) => Math.abs(total) <= MAX_OPENING), "opening");
  const clash = clashOf(game);
  if (clash) throw new CopyError(clash.text);
  const number = firstImpossibleRound(game);
  if (number) throw new CopyError(_("Round %(number)d cannot have been played by its rules.", { number }));
  const keys = data.unsaved?.keys;
  const areKeys = Array.isArray(keys) && keys.every(isRoundKey) && keys.length === listed.length && new Set(keys).size === keys.length;
  return { game, stamps: readStamps(data.stamps, listed.length), keys: areKeys ? keys : null };
}

/** @param {any} given */
function readNames(given) {
  expectPart(Array.isArray(given) && given.every((name) => typeof name === "string" && !UNSTORABLE.test(name.replace(/\s/g, ""))), "players");
  /** @type {string[]} */
  const names = given.map(cleanName);
  for (const [seat, name] of names.entries()) {
    const fault = faultOfName(name, names.slice(0, seat).filter((other) => foldCase(other) === foldCase(name)));
    if (fault) throw new CopyError(fault);
  }
  return names;
}

/**
 * @param {any} data
 * @returns {EarlierRecord["wins"]}
 */
function readEarlierWins(data) {
  const counts = isObject(data) ? Object.values(data) : [];
  expectPart(counts.length === 2 && counts.every((count) => Number.isInteger(count) && count >= 0 && count <= MAX_EARLIER_WINS), "earlier_records");
  return readNames(Object.keys(data)).map((name, seat) => [name, counts[seat]]);
}

/** @param {any} data */
function readLabels({ id: givenId, note: givenNote, notes, abandoned }) {
  const [id, typed] = [givenId ?? "", givenNote ?? notes ?? ""];
  expectPart((typeof id === "string" || Number.isInteger(id)) && [...String(id)].length <= MAX_ID_LENGTH && !/\p{C}|[^\P{Z} ]/u.test(id), "id");
  expectPart(typeof typed === "string", "note");
  const note = typed.replace(/\r\n?/g, "\n").split(UNSTORABLE).join(" ").trim();
  expectPart([...note].length <= MAX_NOTE_LENGTH, "note");
  expectPart(typeof (abandoned ?? false) === "boolean", "abandoned");
  return { id: String(id), note, abandoned: abandoned ?? false };
}

/** @param {any} given */
function readRules(given) {
  expectPart(isObject(given), "rules");
  const { preset = "standard", ...settings } = given;
  expectPart(Object.keys(DECLARED.presets).includes(preset), "preset");
  for (const [name, value] of Object.entries(settings)) expectPart(Object.keys(DECLARED.settings).includes(name) && isValueOf(name, value), name);
  const rules = { ...DECLARED.defaults, ...DECLARED.presets[preset], ...settings };
  // A stake of 0 is none.
  for (const name of Object.keys(settings)) if (DECLARED.settings[name].kind === "amount" && !Number(rules[name])) rules[name] = null;
  return preset === "captains" && !rules.captain ? { ...rules, preset: "standard" } : rules;
}
