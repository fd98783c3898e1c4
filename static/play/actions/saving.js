// What Save does with a draft: enter it, insert it or correct a round, or first ask a question.
import { _ } from "../../shared/i18n.js";
import { withoutFalseCards } from "../gin/hands/counted_table.js";
import { positionOf, roundAt, roundCount } from "../gin/positions.js";
import { isSameResult } from "../gin/rounds.js";
import { wayFor } from "../gin/ways/choose_way.js";
import { changeTo, newKey } from "../storage/changes.js";
import { WAITING_TABLE, lacksOtherTable, playOf, roundOf, storeDraft } from "../storage/draft.js";
import { playersNow } from "../storage/evenings.js";
import { thisLink } from "../storage/links.js";
import { isLeftBehind } from "../storage/own_game.js";
import { moveToNextGame } from "./new_games.js";
import { tell } from "./news.js";
import { record, recordDeal, recordPlay } from "./recording.js";
import { rivalOf } from "./rivals.js";

/**
 * @param {OpenGame} open
 * @param {Draft} draft
 */
export function save(open, draft) {
  const { uid } = open.game;
  if (lacksOtherTable(draft)) {
    const { purpose, after, position, key, original, found, seating, table = 0 } = draft;
    storeDraft(uid, { purpose, after, position, key, original, found, seating, table: 1 - table, otherPlay: playOf(draft), step: "result" });
  } else if (draft.purpose === "correct" ? correctedMeanwhile(open.game, draft) : rivalOf(open, draft) || mayBeForNextGame(open, draft)) {
    storeDraft(uid, { ...draft, step: "rival" });
  } else {
    saveUnasked(open, draft);
  }
}

/**
 * @param {OpenGame} open
 * @param {Draft} draft
 */
export function saveUnasked(open, draft) {
  storeDraft(open.game.uid, null);
  if (draft.purpose === "enter") {
    recordPlay(open, draft.table ?? 0, withoutFalseCards(open.way, playOf(draft)));
    return;
  }
  const change = changeOf(open.game, draft);
  if (change) record(open, change, "own");
  else tell(_("That round was removed on another phone meanwhile."));
}

/**
 * Whether the game ended, or its players began another, while this round was being typed.
 * @param {OpenGame} open
 * @param {Draft} draft
 */
export function mayBeForNextGame({ game, sheet }, { purpose }) {
  return purpose === "enter" && !thisLink.group?.guest && (sheet.standing.winner !== null || (isLeftBehind(game) && game.next_is_alike !== false));
}

/**
 * @param {OpenGame} open
 * @param {Draft} draft
 */
export function saveInNextGame({ held, game, sheet, way }, draft) {
  storeDraft(game.uid, null);
  const { round, deal = {} } = way.collect({}, draft.seating ?? sheet.seating, draft.table ?? 0, playOf(draft));
  moveToNextGame(held.group, game, { rounds: round ? [{ key: newKey(), data: { ...round, entered: playersNow() } }] : [], deal });
}

/**
 * The change that a correction or an inserted round makes, unless its round is gone.
 * @param {Game} game
 * @param {Draft} draft
 * @returns {Change | undefined}
 */
export function changeOf(game, draft) {
  const { purpose, key, position, table = 0 } = draft;
  const round = withoutFalseCards(wayFor(game), roundOf(draft));
  if (purpose === "insert") return changeTo(game, { round }, newKey(), positionOf(game, key) || position);
  if (key === WAITING_TABLE) return tableReplaced(game, position, table, withoutFalseCards(wayFor(game), playOf(draft)));
  const corrected = correctedRound(game, draft);
  return corrected && changeTo(game, { round: { ...round, entered: corrected.data.entered } }, corrected.key);
}

/**
 * While Bob corrects a 16 to 18, Ann corrects it to 19. This returns her version, or nothing if she made it 18 too.
 * @param {Game} game
 * @param {Draft} draft
 * @returns {Round | undefined}
 */
export function correctedMeanwhile(game, draft) {
  const { key, position, found, table = 0 } = draft;
  const atTable = roundAt(game, position)?.data.tables?.[table] ?? game.deal.finished?.[table];
  const now = key === WAITING_TABLE ? atTable : correctedRound(game, draft)?.data;
  return now && found && !isSameResult(now, found) && !isSameResult(now, roundOf(draft)) ? now : undefined;
}

/**
 * @param {OpenGame} open
 * @param {Draft} draft
 * @param {import("./rivals.js").Rival} rival
 */
export function replaceRival(open, draft, { position }) {
  storeDraft(open.game.uid, null);
  const change = tableReplaced(open.game, position, draft.table ?? 0, playOf(draft));
  if (change) record(open, change, "own");
}

/**
 * @param {OpenGame} open
 * @param {Draft} draft
 */
export function deleteCorrected(open, draft) {
  const { game } = open;
  const round = correctedRound(game, draft);
  storeDraft(game.uid, null);
  if (draft.key !== WAITING_TABLE) {
    if (round) record(open, changeTo(game, { round: null }, round.key), "own");
  } else if (draft.position === roundCount(game) + 1) {
    recordDeal(open, { finished: undefined }, "own");
  } else {
    tell(_("Nothing was deleted: another phone has finished that round. Tap it to correct it."));
  }
}

/**
 * Finds the round that is being corrected. If another phone entered it too, it may now have that phone's key.
 * @param {Game} game
 * @param {Draft} draft
 */
function correctedRound(game, { key, position, original }) {
  const inPlace = roundAt(game, position);
  const isSameAsOriginal = inPlace && original && isSameResult(inPlace.data, original);
  return game.rounds.find((round) => round.key === key) ?? (isSameAsOriginal ? inPlace : undefined);
}

/**
 * The change that replaces one table's result, whether that table still waits or its round is complete.
 * @param {Game} game
 * @param {number} position
 * @param {number} table
 * @param {Round} play
 */
function tableReplaced(game, position, table, play) {
  const saved = roundAt(game, position);
  if (!saved) return game.deal.finished?.[table] && changeTo(game, { deal: { ...game.deal, finished: { [table]: play } } });
  const { tables, seating, entered } = saved.data;
  const round = tables && !play.points ? { outcome: "tables", tables: tables.map((own, n) => (n === table ? play : own)) } : play;
  return changeTo(game, { round: { ...round, seating, entered } }, saved.key);
}
