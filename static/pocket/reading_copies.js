// Reading a game file, as scorekeeper/codec/game_json.py does. One fault refuses the whole file.
import { parsedJson } from "../shared/fetching.js";
import { _ } from "../shared/i18n.js";
import { MAX_NOTE_LENGTH, MAX_OPENING, clashOf, firstImpossibleRound } from "../play/gin/checking.js";
import { reseated } from "../play/gin/rounds.js";
import { DECLARED, isValueOf } from "../play/gin/settings.js";
import { randomHex } from "../play/storage/changes.js";
import { emptyGame } from "../play/storage/held_games.js";
import { cleanName, faultOfName } from "../play/words/names.js";

const FILE_FORMAT = 1;
const MAX_ROUNDS = 20_000;
const MAX_ID_LENGTH = 64;
const ROUND_KEY = /^[0-9a-z]{1,32}$/;
const FILE_KEYS = ["format", "games", "nights", "payments", "currency", "earlier_records", "saved_rules", "hidden_players", "group_name"];
const GAME_KEYS = ["format", "id", "date", "note", "notes", "abandoned", "players", "rules", "opening", "dealer", "rounds", "in_play", "unsaved"];
const UNKNOWN_KEYS_NAMED = 5;
const CARD_CODES = /^([A2-9TJQK][SHDC]( |$))*$/;

/** Its message is for the player. */
export class CopyError extends Error {}

/**
 * @param {ArrayBuffer} bytes
 * @returns {{games: Game[], unshown: string[]}} A game has a uid only if a phone wrote it. `unshown` names what else the file holds.
 */
export function readCopy(bytes) {
  const data = jsonIn(bytes);
  if (data?.format > FILE_FORMAT) throw new CopyError(_("The file has format %(number)d, from a newer version. Upgrade to read it.", { number: data.format }));
  const listed = Array.isArray(data) ? data : (data?.games ?? [data]);
  if (!Array.isArray(listed) || (listed.length > 0 && !listed.some((game) => game?.players))) {
    throw new CopyError(_("This is not a game file, or it is damaged. Choose a file that ends in .json, from Save a copy or from an export."));
  }
  const games = listed.map((game, index) => {
    try {
      return readGame(game);
    } catch (error) {
      if (!(error instanceof CopyError)) throw error;
      throw new CopyError(_("Game %(number)d: %(cause)s", { number: index + 1, cause: error.message }));
    }
  });
  return { games, unshown: unshownParts(data, listed) };
}

/** @param {ArrayBuffer} bytes */
function jsonIn(bytes) {
  try {
    return parsedJson(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    return null;
  }
}

/**
 * @param {any} data
 * @param {any[]} games
 */
function unshownParts(data, games) {
  const hasCards = games.some(({ rounds }) => rounds.some((/** @type {Round} */ round) => [round, ...(round.outcome === "tables" ? (round.tables ?? []) : [])].some((play) => play.cards)));
  const parts = [
    [data.nights?.length, _("club nights")],
    [data.payments?.length, _("payments")],
    [data.currency, _("a currency")],
    [data.earlier_records?.length, _("games won before the app")],
    [data.saved_rules?.length, _("saved house rules")],
    [data.hidden_players?.length, _("which players are hidden")],
    [data.group_name, _("a club's name")],
    [hasCards, _("the cards of some rounds")],
  ];
  const ofFile = Object.keys(data.games ? data : {}).filter((key) => !FILE_KEYS.includes(key));
  const unknown = new Set([...ofFile, ...games.flatMap((game) => Object.keys(game).filter((key) => !GAME_KEYS.includes(key)))]);
  return [...parts.filter(([isThere]) => isThere).map(([, name]) => name), ...[...unknown].slice(0, UNKNOWN_KEYS_NAMED).map((key) => `“${key.slice(0, 40)}”`)];
}

/**
 * @param {any} data
 * @returns {Game}
 */
function readGame(data) {
  expectPart(isObject(data) && Array.isArray(data.players) && data.players.every((/** @type {unknown} */ name) => typeof name === "string"), "players");
  /** @type {string[]} */
  const players = data.players.map(cleanName);
  const fault = players.map((name) => faultOfName(name, [])).find(Boolean);
  if (fault) throw new CopyError(fault);
  expectPart(new Set(players.map((name) => name.toLowerCase())).size === players.length, "players");
  expectPart(Array.isArray(data.rounds) && data.rounds.length <= MAX_ROUNDS, "rounds");
  const reader = new RoundReader(players);
  const setup = { players, rules: readRules(data.rules ?? {}), first_dealer: reader.seat(data.dealer ?? players[0], "dealer") };
  const keys = readKeys(data.unsaved?.keys, data.rounds.length);
  const game = {
    ...emptyGame(setup, String(data.unsaved?.uid ?? ""), readDate(data.date)),
    ...readLabels(data),
    date_is_set: true,
    opening: reader.numbers(data.opening ?? {}, "opening"),
    rounds: data.rounds.map((/** @type {unknown} */ round, /** @type {number} */ index) => ({ key: keys[index], data: reader.round(round) })),
    deal: reader.deal(data.in_play ?? {}),
  };
  expectPart(Object.values(game.opening).every((total) => Math.abs(total) <= MAX_OPENING), "opening");
  const clash = clashOf(game);
  if (clash) throw new CopyError(clash.text);
  const number = firstImpossibleRound(game);
  if (number) throw new CopyError(_("Round %(number)d cannot have been played by its rules.", { number }));
  return game;
}

/**
 * A server's export names no rounds. Their keys then start with "x", by which an import knows that.
 * @param {unknown} given
 * @param {number} count
 * @returns {string[]}
 */
function readKeys(given, count) {
  const areKeys = Array.isArray(given) && given.length === count && new Set(given).size === count && given.every((key) => typeof key === "string" && ROUND_KEY.test(key));
  return areKeys ? given : Array.from({ length: count }, () => `x${randomHex(16)}`);
}

/** @param {any} data */
function readLabels({ id = null, note, notes, abandoned }) {
  const labels = { id: String(id ?? ""), note: note ?? notes ?? "", abandoned: abandoned ?? false };
  expectPart((id === null || typeof id === "string" || Number.isInteger(id)) && labels.id.length <= MAX_ID_LENGTH, "id");
  expectPart(typeof labels.note === "string" && [...labels.note].length <= MAX_NOTE_LENGTH, "note");
  expectPart(typeof labels.abandoned === "boolean", "abandoned");
  return labels;
}

/** @param {any} given */
function readRules(given) {
  expectPart(isObject(given), "rules");
  const { preset = "standard", ...settings } = given;
  expectPart(Object.keys(DECLARED.presets).includes(preset), "preset");
  for (const [name, value] of Object.entries(settings)) expectPart(Object.keys(DECLARED.settings).includes(name) && isValueOf(name, value), name);
  const rules = { ...DECLARED.defaults, ...DECLARED.presets[preset], ...settings };
  return preset === "captains" && !rules.captain ? { ...rules, preset: "standard" } : rules;
}

/** @param {unknown} given */
function readDate(given) {
  if (given === undefined || given === null) return "";
  const date = String(given).trim().slice(0, 10);
  expectPart(!date.startsWith("0000") && new Date(`${date}T12:00Z`).toJSON()?.slice(0, 10) === date, "date");
  return date;
}

/** A file names the players, and the screen numbers their seats. */
class RoundReader {
  /** @param {string[]} players */
  constructor(players) {
    this.names = players.map((name) => name.toLowerCase());
  }

  /**
   * @param {any} data
   * @returns {Round}
   */
  round(data) {
    expectPart(isObject(data), "rounds");
    const hasTime = typeof data.entered === "string" && /^\d{4}-\d\d-\d\dT/.test(data.entered) && !Number.isNaN(Date.parse(`${data.entered.slice(0, 19)}Z`));
    const beside = { seating: data.seating && this.seating(data.seating), cards: this.cards(data.cards), entered: hasTime && data.entered.slice(0, 19) };
    return { ...this.outcome(data), ...Object.fromEntries(Object.entries(beside).filter(([, value]) => value)) };
  }

  /**
   * @param {any} data
   * @returns {Round}
   */
  outcome(data) {
    const { outcome } = data;
    if (outcome === "draw") return { outcome };
    if (outcome === "points") {
      expectPart(typeof (data.correction ?? false) === "boolean", "correction");
      return { outcome, points: this.numbers(data.points, "points"), ...(data.correction && { correction: true }) };
    }
    if (outcome === "melds") return { outcome, hands: this.bySeat(data.hands, "hands", readHand) };
    if (outcome === "tables") {
      expectPart(Array.isArray(data.tables), "tables");
      const tables = data.tables.map((/** @type {unknown} */ play) => this.round(play));
      return { outcome, tables: reseated({ tables }, (seat) => seat).tables };
    }
    expectPart(["knock", "gin", "big_gin"].includes(outcome), "outcome");
    const by = this.seat(data.by, "by");
    const { [by]: count, ...others } = this.numbers(data.deadwood, "deadwood");
    expectPart(outcome === "knock" ? count !== undefined : !count, "deadwood");
    const upcard = (data.upcard ?? null) === null ? {} : readUpcard(data);
    return count ? { outcome, by, deadwood: { ...others, [by]: count }, ...upcard } : { outcome: outcome === "knock" ? "gin" : outcome, by, deadwood: others, ...upcard };
  }

  /**
   * @param {any} data
   * @returns {Deal}
   */
  deal(data) {
    expectPart(isObject(data), "in_play");
    /** @type {(given: any, read: (value: any) => unknown) => any} */
    const byTable = (given = {}, read) => {
      expectPart(isObject(given) && Object.keys(given).every((table) => table === "0" || table === "1"), "in_play");
      return Object.keys(given).length > 0 && Object.fromEntries(Object.entries(given).map(([table, value]) => [table, read(value)]));
    };
    const deal = { seating: data.seating && this.seating(data.seating), upcards: byTable(data.upcards, readUpcard), finished: byTable(data.finished, (play) => this.round(play)) };
    return Object.fromEntries(Object.entries(deal).filter(([, value]) => value));
  }

  /**
   * @param {any} data
   * @returns {Seating}
   */
  seating({ dealer, tables }) {
    expectPart(Array.isArray(tables) && tables.every(Array.isArray), "seating");
    const seat = (/** @type {unknown} */ name) => this.seat(name, "seating");
    return { dealer: seat(dealer), tables: tables.map((/** @type {unknown[]} */ names) => names.map(seat).sort()) };
  }

  /**
   * Cards do not affect the score, so they are kept if they are as the app writes them, and otherwise
   * dropped.
   * @param {any} data
   */
  cards(data) {
    if (!isObject(data?.hands) || !Array.isArray(data.melds)) return undefined;
    const areCodes = [...Object.values(data.hands), ...data.melds].every((cards) => typeof cards === "string" && CARD_CODES.test(cards));
    return areCodes && { hands: this.bySeat(data.hands, "cards", String), melds: data.melds };
  }

  /**
   * @param {unknown} data
   * @param {string} key
   */
  numbers(data, key) {
    return this.bySeat(data, key, (number) => {
      expectPart(Number.isInteger(number), key);
      return Number(number);
    });
  }

  /**
   * @template T
   * @param {any} data
   * @param {string} key
   * @param {(value: any) => T} read
   * @returns {Record<string, T>}
   */
  bySeat(data, key, read) {
    expectPart(isObject(data), key);
    const seated = Object.fromEntries(Object.entries(data).map(([name, value]) => [this.seat(name, key), read(value)]));
    expectPart(Object.keys(seated).length === Object.keys(data).length, key);
    return seated;
  }

  /**
   * @param {unknown} name
   * @param {string} key
   */
  seat(name, key) {
    const seat = typeof name === "string" ? this.names.indexOf(cleanName(name).toLowerCase()) : -1;
    expectPart(seat >= 0, key);
    return seat;
  }
}

/** @param {any} data */
function readHand(data) {
  const { runs, sets, deadwood } = data ?? {};
  expectPart([runs, sets, deadwood].every(Number.isInteger), "hands");
  return { runs, sets, deadwood };
}

/**
 * @param {any} data
 * @returns {Upcard}
 */
function readUpcard(data) {
  const { upcard, spade } = data ?? {};
  expectPart(Number.isInteger(upcard) && upcard >= 1 && upcard <= 10 && typeof (spade ?? false) === "boolean", "upcard");
  return spade ? { upcard, spade } : { upcard };
}

/** @param {unknown} value */
function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * @param {boolean} isSound
 * @param {string} key The part of the game, as the file spells it.
 */
function expectPart(isSound, key) {
  if (!isSound) throw new CopyError(_("“%(key)s” is missing or damaged.", { key: key.slice(0, 40) }));
}
