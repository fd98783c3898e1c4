// The archive's players. A game names them, and the book has their stamps and former names.
import { isSameValue } from "../play/gin/rounds.js";
import { stampAfter } from "../play/storage/stamps.js";
import { foldCase, foldName } from "../play/words/names.js";
import { asOnePlayer, unusedAlias, unusedName } from "./copies/player_names.js";
import { distinctLineups } from "./copies/roster.js";

/** @import { Book } from "./archive.js" */
/** @import { SavedGame } from "./saved_games.js" */
/** @import { EarlierRecord, StampedPlayer } from "./copies/roster.js" */

/**
 * The book learns of a new player only at the next rename or copy, so this adds those whom it lacks.
 * @param {SavedGame[]} archived
 * @param {Book} book
 * @returns {{games: SavedGame[], players: StampedPlayer[]}} The games are oldest first, and spell each name as its player does.
 */
export function withEveryPlayer(archived, book) {
  const players = [...book.players];
  /** @param {string[]} typed */
  const spelt = (typed) => {
    /** @type {string[]} */
    const names = [];
    for (const name of typed) {
      const free = players.map((player) => player.name).filter((known) => !names.includes(known));
      const [same, alike] = [foldCase, foldName].map((fold) => free.find((known) => fold(known) === fold(name)));
      // Strauß and Strauss are one name to a server, so if they have met, the second becomes Strauss 2.
      const chosen = same ?? alike ?? unusedName(name, players);
      if (!free.includes(chosen)) players.push({ name: chosen, stamp: 0, known_as: [unusedAlias(chosen, players)] });
      names.push(chosen);
    }
    return names;
  };
  const games = [...archived].sort((one, other) => one.startedAt - other.startedAt);
  const lineups = new Map(distinctLineups(games.map((saved) => saved.players)).map((names) => [names.join("\t"), spelt(names)]));
  return { games: games.map((saved) => ({ ...saved, players: lineups.get(saved.players.join("\t")) ?? saved.players })), players };
}

/**
 * If another player has the new name, the two become one.
 * @param {SavedGame[]} archived Every game.
 * @param {Book} book
 * @param {string} from
 * @param {string} to
 * @returns {{games: SavedGame[], book: Book}} the games that change, and the whole book
 */
export function withPlayerRenamed(archived, book, from, to) {
  const { games, players } = withEveryPlayer(archived, book);
  const [gone, kept] = [from, to].map((name) => players.find((player) => foldCase(player.name) === foldCase(name)) ?? players.find((player) => foldName(player.name) === foldName(name)));
  if (!gone) return { games: [], book };
  const stamp = stampAfter(Math.max(gone.stamp, kept?.stamp ?? 0));
  const isKnown = gone.known_as.some((alias) => foldName(alias) === foldName(to));
  const renamed = asOnePlayer({ name: to, stamp, known_as: kept?.known_as ?? (isKnown ? [] : [unusedAlias(to, players)]) }, gone);
  const newName = (/** @type {string} */ name) => (name === gone.name || name === kept?.name ? to : name);
  const before = new Map(archived.map(({ uid, players: names }) => [uid, names]));
  const changed = games.map((saved) => ({ ...saved, players: saved.players.map(newName), revision: saved.revision + 1 }));
  return {
    games: changed.filter(({ uid, players: names }) => !isSameValue(names, before.get(uid))),
    book: { ...book, players: players.flatMap((player) => (player === (kept ?? gone) ? [renamed] : [player].filter((one) => one !== gone))), earlierRecords: recordsRenamed(book.earlierRecords, newName) },
  };
}

/**
 * Two records that a merge makes one are added up.
 * @param {EarlierRecord[]} records
 * @param {(name: string) => string} newName
 */
function recordsRenamed(records, newName) {
  /** @type {Map<string, EarlierRecord>} */
  const byPair = new Map();
  for (const { wins, stamp } of records) {
    const names = wins.map(([name]) => newName(name));
    const pair = [...names].sort().join("\t");
    const known = byPair.get(pair);
    const added = new Map(known?.wins);
    if (names[0] === names[1]) continue;
    byPair.set(pair, { wins: wins.map(([, count], seat) => [names[seat], count + (added.get(names[seat]) ?? 0)]), stamp: known ? stampAfter(Math.max(stamp, known.stamp)) : stamp });
  }
  return [...byPair.values()];
}
