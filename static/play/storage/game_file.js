// Games as a game file, made with no help from the server.
import { localTime } from "../../shared/dom.js";
import { writtenStamps } from "./stamps.js";

/**
 * @param {string} name It is followed by the date.
 * @param {object[]} games Each as `gameJson` gives it.
 * @param {object} [head] What the file holds besides games.
 */
export function gameFile(name, games, head = {}) {
  const start = JSON.stringify({ format: 1, ...head }).slice(0, -1);
  const lines = games.map((game) => JSON.stringify(game)).join(",\n");
  return new File([`${start}, "games": [\n${lines}\n]}\n`], `${name}-${localTime().slice(0, 10)}.json`, { type: "application/json" });
}

/** @param {Game} game */
export function gameJson(game) {
  const file = {
    id: game.id,
    date: game.date || null,
    note: game.note,
    abandoned: game.abandoned,
    dealer: game.first_dealer,
    opening: game.opening,
    rounds: game.rounds.map(({ data }) => data),
    in_play: game.deal,
  };
  return { players: game.players, rules: game.rules, ...withNames(file, game.players), stamps: writtenStamps(game) };
}

/**
 * The screen knows players by seat, and a file by name.
 * @param {object} data
 * @param {string[]} players
 */
function withNames(data, players) {
  /** @type {(value: any, key: string) => any} */
  const named = (value, key) => {
    if (key === "by" || key === "dealer") return players[value];
    if (!value || typeof value !== "object") return value;
    if (Array.isArray(value)) return value.map((item) => named(item, ""));
    if (key === "seating") {
      return { dealer: players[value.dealer], tables: value.tables.map((/** @type {number[]} */ seats) => seats.map((seat) => players[seat])) };
    }
    const isBySeat = ["deadwood", "points", "boxes", "hands", "opening"].includes(key);
    return Object.fromEntries(
      Object.entries(value).map(([name, inner]) => (isBySeat ? [players[Number(name)], inner] : [name, named(inner, name)])),
    );
  };
  return named(data, "");
}
