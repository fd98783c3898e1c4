// Games as a game file, made with no help from the server.
import { localTime } from "../../shared/dom.js";
import { DETAILS } from "./changes.js";

/**
 * Lists the earlier values that these changes replaced. A first round's date is left out, since nobody chose
 * the one before.
 * @param {Change[]} changes
 * @returns {Replaced[]}
 */
export function replacedBy(changes) {
  return changes.flatMap(({ round_key: key, old }) => {
    if (key) return old.round ? [{ key, round: old.round }] : [];
    return DETAILS.filter((name) => name in old).map((name) => /** @type {Replaced} */ ({ [name]: old[name] }));
  });
}

/** @param {object[]} games Each as `gameJson` gives it. */
export function gameFile(games) {
  const lines = games.map((game) => JSON.stringify(game)).join(",\n");
  return new File([`{"format": 1, "games": [\n${lines}\n]}\n`], `gin-rummy-${localTime().slice(0, 10)}.json`, { type: "application/json" });
}

/**
 * @param {Game} game
 * @param {KeyedRound[]} savedRounds The rounds before this phone changed them. An unchanged one is the very object that `game` has.
 * @param {Replaced[]} replaced
 */
export function gameJson(game, savedRounds, replaced) {
  const firstChanged = savedRounds.findIndex((round, index) => round !== game.rounds[index]);
  const sameStart = firstChanged < 0 ? savedRounds.length : firstChanged;
  const file = {
    id: game.id,
    date: game.date || null,
    note: game.note,
    abandoned: game.abandoned,
    dealer: game.first_dealer,
    opening: game.opening,
    rounds: game.rounds.map(({ data }) => data),
    in_play: game.deal,
    // An import uses this to tell what the phone changed from what others have changed since.
    unsaved: {
      same_start: sameStart,
      saved_rounds: savedRounds.slice(sameStart).map(({ data }) => data),
      saved_keys: savedRounds.slice(sameStart).map(({ key }) => key),
      uid: game.uid,
      player_uids: game.player_uids,
      keys: game.rounds.map(({ key }) => key),
      replaced,
    },
  };
  return { players: game.players, rules: game.rules, ...withNames(file, game.players) };
}

/**
 * The screen knows players by seat, and a file by name.
 * @param {object} data
 * @param {string[]} players
 */
function withNames(data, players) {
  /** @type {(value: any, key: string) => any} */
  const named = (value, key) => {
    if (key === "by" || key === "dealer" || key === "first_dealer") return players[value];
    if (!value || typeof value !== "object") return value;
    if (Array.isArray(value)) return value.map((item) => named(item, ""));
    if (key === "seating") {
      return { dealer: players[value.dealer], tables: value.tables.map((/** @type {number[]} */ seats) => seats.map((seat) => players[seat])) };
    }
    const isBySeat = ["deadwood", "points", "hands", "opening"].includes(key);
    return Object.fromEntries(
      Object.entries(value).map(([name, inner]) => (isBySeat ? [players[Number(name)], inner] : [name, named(inner, name)])),
    );
  };
  return named(data, "");
}
