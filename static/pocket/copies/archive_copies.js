// The archive as a copy, and the archive after a copy has been taken in.
import { isSameValue } from "../../play/gin/rounds.js";
import { isRunningTally } from "../../play/gin/ways/way.js";
import { randomHex } from "../../play/storage/changes.js";
import { eveningOf } from "../../play/storage/evenings.js";
import { gameFile, gameJson } from "../../play/storage/game_file.js";
import { ownChoices } from "../../play/storage/group_choices.js";
import { writtenStamps } from "../../play/storage/stamps.js";
import { withEveryPlayer } from "../archive_players.js";
import { factsOf, gameOf, newlySaved } from "../saved_games.js";
import { compareTexts } from "./lining_up_versions.js";
import { GAME_UID } from "./planning.js";
import { versionOfGame, versionOfMarker } from "./versions.js";

/** @import { Book } from "../archive.js" */
/** @import { SavedGame } from "../saved_games.js" */
/** @import { Copy, Plan } from "./planning.js" */

/**
 * A copy has each game that has had any play, and a marker for each that was deleted.
 * @param {SavedGame[]} archived
 * @param {Book} book
 */
export function copyFile(archived, book) {
  const { games, players } = withEveryPlayer(archived, book);
  const hasPlay = (/** @type {SavedGame} */ { rounds, deal, opening, note, stamps }) =>
    rounds.length || deal.finished || note || [opening, stamps.removed ?? {}].some((part) => Object.keys(part).length) || stamps.details.note;
  const live = games.filter((saved) => !saved.deleted && hasPlay(saved)).sort((one, other) => compareTexts(one.date, other.date));
  const binned = games.filter(({ deleted }) => deleted).map((saved) => versionOfGame(gameOf(saved)).asMarker().stored().stamps);
  const { currency, saved } = ownChoices();
  const head = {
    currency,
    saved_rules: saved,
    earlier_records: book.earlierRecords.filter(({ wins }) => wins.some(([, count]) => count)).map(({ wins }) => Object.fromEntries(wins)),
    stamps: {
      saved_on: eveningOf(),
      players,
      earlier_records: book.earlierRecords.map(({ wins, stamp }) => ({ players: wins.map(([name]) => name), stamp })),
      deleted: [...binned, ...book.deleted].map((stamps) => writtenStamps({ id: "", stamps, rounds: [] })),
    },
  };
  return gameFile("gin-rummy", live.map(copiedJson), head);
}

/**
 * @param {SavedGame[]} archived
 * @param {Book} book
 * @returns {Copy}
 */
export function archiveAsCopy(archived, book) {
  const { games, players } = withEveryPlayer(archived, book);
  const liveFirst = games.sort((one, other) => Number(one.deleted) - Number(other.deleted));
  return { games: [...liveFirst.map((saved) => versionOfGame(gameOf(saved))), ...book.deleted.map(versionOfMarker)], players, earlierRecords: book.earlierRecords };
}

/**
 * @param {SavedGame[]} archived
 * @param {Plan} plan For these games.
 * @returns {{games: SavedGame[], book: Book}} the games that change, and the whole book
 */
export function archiveAfter(archived, { own, outcomes, roster, earlierRecords }) {
  const byUid = new Map(archived.map((saved) => [saved.uid, saved]));
  const results = new Map(outcomes.map((outcome) => [outcome.own, outcome]));
  const games = [];
  for (const version of own.games) {
    const { result = version, isReseated } = results.get(version) ?? {};
    const saved = byUid.get(version.game?.uid ?? "");
    if (!saved || !result.game) continue;
    const players = result.game.players.map((name) => (isReseated ? name : roster.player(roster.numberHere(name)).name));
    const facts = factsOf({ ...result.game, ...result.stored(), players });
    if (!isSameValue(facts, factsOf({ ...gameOf(saved), ...versionOfGame(gameOf(saved)).stored() }))) games.push({ ...saved, ...facts, revision: saved.revision + 1 });
  }

  const added = outcomes.filter((outcome) => !outcome.own?.game && outcome.effect !== "repeated").map(({ result }) => result);
  const ids = new Set(archived.flatMap(({ id, uid }) => [id, uid]));
  for (const [index, version] of added.entries()) {
    if (!version.game) continue;
    const id = version.game.id && !ids.has(version.game.id) ? version.game.id : randomHex(16);
    ids.add(id);
    const players = version.game.players.map((name) => roster.player(roster.numberThere(name)).name);
    // The file's games keep their order within an evening, and come before any games that are played later.
    games.push(newlySaved({ ...version.game, ...version.stored(), id, uid: GAME_UID.test(id) ? id : randomHex(16), players }, Date.now() - added.length + index));
  }
  const markers = [...own.games.filter((version) => !results.has(version)), ...added].filter(({ game }) => !game);
  return { games, book: { players: [...roster.players.values()], earlierRecords, deleted: markers.map((marker) => marker.stored().stamps) } };
}

/** @param {SavedGame} saved */
function copiedJson(saved) {
  const game = gameOf(saved);
  // As in a server's export, only a running tally says when each round was entered.
  return gameJson(isRunningTally(game.rules) ? game : { ...game, rounds: game.rounds.map((round) => ({ ...round, data: { ...round.data, entered: undefined } })) });
}
