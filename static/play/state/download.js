// All that is not saved yet as a game file, made with no help from the server.
import { append, localTime } from "../../shared/dom.js";
import { currentGame } from "./held_games.js";
import { unfolded } from "./long_games.js";

/**
 * @param {HeldGame[]} wanted
 * @returns {boolean} false if a long game's earlier rounds have not reached this phone yet
 */
export function downloadGames(wanted) {
  const games = wanted.map(gameJson);
  const name = `gin-rummy-${localTime().slice(0, 10)}.json`;
  handOver(new File([JSON.stringify({ format: 1, games })], name, { type: "application/json" }));
  return wanted.every(({ saved }) => unfolded(saved));
}

/** @param {File} file */
function handOver(file) {
  // An app on an iPhone's home screen would open a download in place, and it has no Back.
  if ("standalone" in navigator && navigator.standalone && navigator.canShare?.({ files: [file] })) {
    // It rejects when the player closes the sheet, which needs no answer.
    navigator.share({ files: [file] }).catch(() => {});
    return;
  }
  const attributes = { href: URL.createObjectURL(file), download: file.name };
  const link = /** @type {HTMLElement} */ (append(document.body, "a", attributes));
  link.click();
  link.remove();
}

/** @param {HeldGame} held */
function gameJson(held) {
  const saved = unfolded(held.saved) ?? held.saved;
  const game = currentGame({ ...held, saved });
  const firstChanged = saved.rounds.findIndex((round, index) => round !== game.rounds[index]);
  const sameStart = firstChanged < 0 ? saved.rounds.length : firstChanged;
  const file = {
    id: game.id,
    date: game.date || null,
    note: game.note,
    abandoned: game.abandoned,
    dealer: game.first_dealer,
    opening: game.opening,
    rounds: game.rounds.map(({ data }) => data),
    in_play: game.deal,
    // By this, an import tells what the phone changed from what others have changed since.
    unsaved: {
      same_start: sameStart,
      saved_rounds: saved.rounds.slice(sameStart).map(({ data }) => data),
      saved_keys: saved.rounds.slice(sameStart).map(({ key }) => key),
      player_uids: game.player_uids,
      keys: game.rounds.map(({ key }) => key),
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
    if (key === "by" || key === "dealer") return players[value];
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
