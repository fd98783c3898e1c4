// A half-entered round: which step it is at, and what its answers add up to.
import { _ } from "../../shared/i18n.js";
import { load, store } from "../../shared/storage.js";
import { MAX_POINTS } from "../gin/checking.js";
import { roundAt, roundCount } from "../gin/positions.js";
import { knockCount, sum, withUpcard } from "../gin/rounds.js";
import { prefers } from "./preferences.js";

/** This stands in place of a round's key for the partnership table that waits for the other table. */
export const WAITING_TABLE = "waiting";

/**
 * The stored draft, or else an empty one for the round in play.
 * @param {Sheet} sheet
 * @returns {Draft}
 */
export function draftOf({ game, way, seating }) {
  /** @type {Draft | null} */
  const stored = load(`draft:${game.uid}`);
  const count = roundCount(game);
  const after = roundAt(game, count)?.key ?? "";
  // Bob's half-typed round 4 stays round 4 when Ann's arrives, so that Save asks whether they are one.
  if (stored && (stored.purpose !== "enter" || (isBegun(stored) && stored.after !== after))) return stored;
  const kept = stored?.after === after ? stored : undefined;
  const open = seating.tables.map((seats, table) => table).filter((table) => !game.deal.finished?.[table]);
  let table = open.length === 1 ? open[0] : undefined;
  if (kept?.table !== undefined && (isBegun(kept) || open.includes(kept.table))) table = kept.table;
  const dealt = table === undefined ? undefined : game.deal.upcards?.[table];
  // Bob's half-typed round keeps its upcard of 7, even if Ann undoes that upcard.
  const upcard = dealt ?? (kept && isBegun(kept) ? kept.upcard : undefined);
  return {
    ...kept,
    purpose: "enter",
    after,
    position: count + 1,
    table,
    seating: kept?.asks || kept?.counting ? kept.seating : seating,
    upcard: way.usesUpcard ? upcard : undefined,
  };
}

/**
 * @param {string} uid
 * @param {Draft | null} draft
 */
export function storeDraft(uid, draft) {
  store(`draft:${uid}`, draft);
}

/** @param {Draft} draft */
export function isBegun({ purpose, play, counting }) {
  return purpose !== "enter" || play !== undefined || counting !== undefined;
}

/**
 * @param {Game} game
 * @param {Draft} draft
 */
export function hasLeftFirstStep({ deal }, draft) {
  const hasChosenTable = draft.table !== undefined && draft.seating?.tables.length === 2 && !deal.finished;
  return isBegun(draft) || hasChosenTable || Boolean(draft.step || draft.wantsAllKeys);
}

/** @param {Draft} draft */
export function seatsAt({ seating, table = 0 }) {
  return seating?.tables[table] ?? [];
}

/**
 * @param {Sheet} sheet
 * @param {Draft} draft
 */
export function stepOf({ game, way, standing }, draft) {
  if (draft.step && draft.step !== "result") return draft.step;
  if (draft.asks) return isAskingForCards(draft) ? "melded" : "keypad";
  if (draft.purpose === "correct" && !draft.step) return "overview";
  if (!isBegun(draft) && game.abandoned) return "abandoned";
  if (!isBegun(draft) && standing.winner !== null) return "end";
  const isUnchosen = !draft.step && !draft.wantsAllKeys && !draft.play && !draft.otherPlay && !(draft.purpose === "enter" && game.deal.finished);
  if (isUnchosen && prefers("pointsOnly")) return "scorer";
  if (draft.table === undefined) return "table";
  if (way.usesUpcard && !draft.upcard) return "upcard";
  if (way.countsMelds) return "melded";
  return asksWhoFirst(draft) && draft.play?.by === undefined ? "who" : "out";
}

/**
 * Whether who went out is a separate question. If not, each player has their own keys, which saves a tap.
 * @param {Draft} draft
 */
export function asksWhoFirst(draft) {
  return seatsAt(draft).length > 2 || prefers("bigKeys");
}

/**
 * The count that the keys are for.
 * @param {Draft} draft
 * @returns {Ask}
 */
export function currentAsk({ asks, typed = [] }) {
  return asks?.[typed.length - 1] ?? { seat: 0, what: "runs" };
}

/** @param {Draft} draft */
export function isAskingForCards(draft) {
  return ["runs", "sets"].includes(currentAsk(draft).what);
}

/** @param {Draft} draft */
export function currentText({ typed = [] }) {
  return typed[typed.length - 1] ?? "";
}

/** @param {Draft} draft */
export function isLastAsk({ asks = [], typed = [] }) {
  return typed.length === asks.length;
}

/** @param {string} text Such as "9+7+3". */
export function addedUp(text) {
  return sum(text.split("+").map(Number)) || 0;
}

/**
 * This table's result, as far as it is known.
 * @param {Draft} draft
 * @returns {Round}
 */
export function playOf({ play = {}, asks = [], typed = [], upcard }) {
  const filled = JSON.parse(JSON.stringify(play));
  typed.forEach((text, index) => {
    const { seat, what } = asks[index];
    if (!/\d/.test(text)) return;
    if (filled.hands) filled.hands[seat] = { ...filled.hands[seat], [what]: addedUp(text) };
    else filled[what] = { ...filled[what], [seat]: addedUp(text) };
  });
  return filled.by === undefined ? filled : withUpcard(filled, upcard);
}

/**
 * The result that Count cards starts with. A round that was saved as "No winner" gives it only the upcard.
 * @param {Draft} draft
 * @returns {Partial<Round>}
 */
export function enteredForCount(draft) {
  const play = playOf(draft);
  return withUpcard(play.outcome === "draw" ? {} : play, draft.upcard);
}

/**
 * The whole round, with both of a partnership's tables.
 * @param {Draft} draft
 * @returns {Round}
 */
export function roundOf(draft) {
  const { otherPlay, original, table } = draft;
  const play = playOf(draft);
  const round = otherPlay && !play.points ? { outcome: "tables", tables: table ? [otherPlay, play] : [play, otherPlay] } : play;
  return { ...round, boxes: round.points && original?.boxes, seating: original?.seating, entered: original?.entered };
}

/**
 * In a partnership, an earlier round needs the result of both tables.
 * @param {Draft} draft
 */
export function lacksOtherTable({ purpose, key, seating, otherPlay, play }) {
  const hasTwoTables = seating?.tables.length === 2;
  return hasTwoTables && purpose !== "enter" && key !== WAITING_TABLE && !otherPlay && !play?.points;
}

/**
 * @param {Draft} draft
 * @param {number} seat
 */
export function cardsLeft(draft, seat) {
  const { runs = 0, sets = 0 } = playOf(draft).hands?.[seat] ?? {};
  return 10 - runs - sets;
}

/**
 * Returns why the draft cannot be right so far, if it cannot.
 * @param {Way} way
 * @param {Draft} draft
 */
export function faultOf(way, draft) {
  const play = playOf(draft);
  if (play.points) return faultOfPoints(way, draft, Object.values(play.points));
  const limit = way.knockLimit(draft.upcard);
  if (play.by !== undefined && knockCount(play) > limit) {
    return limit ? _("The knock limit is %(limit)d.", { limit }) : _("Only gin ends this round.");
  }
  if (!draft.asks || isAskingForCards(draft)) return "";
  const { seat } = currentAsk(draft);
  const low = play.hands ? cardsLeft(draft, seat) : 0;
  const high = play.hands ? Math.min(10 * low, way.maxDeadwood) : way.maxDeadwood;
  const count = play.hands ? play.hands[seat].deadwood : play.deadwood?.[seat];
  return count !== undefined && count >= low && count <= high ? "" : _("Deadwood is %(low)d to %(high)d.", { low, high });
}

/**
 * @param {Way} way
 * @param {Draft} draft
 * @param {number[]} amounts
 */
function faultOfPoints(way, draft, amounts) {
  const given = amounts.filter(Boolean);
  if (given.some((amount) => Math.abs(amount) > MAX_POINTS)) return _("Points go up to %(max)s.", { max: MAX_POINTS });
  if (!way.layout.takesCorrections && given.length > 1) return _("Only one side scores.");
  return given.length || !isLastAsk(draft) ? "" : _("Give points to someone.");
}
