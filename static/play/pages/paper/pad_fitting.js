// The largest type in which a sheet fits a page, by the estimates of scorekeeper/web/printing/type_fitting.py
// and printout_presenter.py. Lengths are in points unless they say otherwise.
import { sum } from "../../gin/rounds.js";

/** @import { Pad } from "./pad_rows.js" */

const PAGE = { width: 520, height: 700 };
const SIZES = [12, 11, 10, 9, 8, 7];
const TITLE_SIZES = [20, 15, 10];
const [SIZE_OF_A_LONG_GAME, MAX_ROWS_IN_SMALL_TYPE] = [9, 30];
const [ROOM_FOR_CHART, ROOM_FOR_DATE, GAPS] = [150, 150, 30];
const [SMALL_TEXT, RESULT_TEXT] = [8.5, 10.5];
const EMS = { line: 1.25, row: 1.85, bold: 1.12, cellPadding: 0.75, heading: 0.85 };
const HEADING_ROWS = 3;

/** @param {Pad} pad */
export function isTooWide(pad) {
  return widthOfPad(pad) * Math.min(...SIZES) > PAGE.width;
}

/**
 * If no size keeps the game on one page, this chooses one that is easy to read.
 * @param {Pad} pad
 * @param {{title: string, outcome: string, small: string[]}} texts
 */
export function fittedType(pad, { title, outcome, small }) {
  const titleSize = TITLE_SIZES.find((size) => size * EMS.bold * widthInEms(title) <= PAGE.width - ROOM_FOR_DATE) ?? Math.min(...TITLE_SIZES);
  const around = GAPS + heightOfText(title, titleSize, EMS.bold) + heightOfText(outcome, RESULT_TEXT, EMS.bold) + sum(small.map((text) => heightOfText(text, SMALL_TEXT)));
  const furtherNames = Math.max(...pad.names.map((names) => names.length)) - 1;
  const heightAt = (/** @type {number} */ size) => around + size * (EMS.row * (pad.rows.length + pad.tally.length + HEADING_ROWS) + EMS.line * furtherNames);
  const width = widthOfPad(pad);
  const widest = SIZES.find((size) => size * width <= PAGE.width) ?? Math.min(...SIZES);
  const smallest = pad.rows.length > MAX_ROWS_IN_SMALL_TYPE ? SIZE_OF_A_LONG_GAME : 0;
  const size = SIZES.find((one) => one <= widest && one >= smallest && heightAt(one) <= PAGE.height) ?? Math.min(widest, SIZE_OF_A_LONG_GAME);
  return { size, titleSize, hasRoomForChart: heightAt(size) + ROOM_FOR_CHART <= PAGE.height || heightAt(size) > PAGE.height };
}

/** @param {Pad} pad */
function widthOfPad({ rows: played, tally, extraTitles, headings, names }) {
  const rows = [...played, ...tally];
  const underHeading = (/** @type {string} */ title, /** @type {number} */ below) => Math.max(below, widthOfColumn(title.split(" "), EMS.heading));
  const extras = extraTitles.map((title, index) => underHeading(title, widthOfColumn(rows.map((row) => row.extras[index]))));
  const sides = names.map((own, side) => {
    const cells = rows.map((row) => [...row.sides[side].figures, ...row.sides[side].totals]);
    const columns = cells[0].map((unused, index) => widthOfColumn(cells.map((row) => row[index]), EMS.bold));
    return Math.max(widthOfColumn(own, EMS.bold), sum(headings.map(({ title, span }) => underHeading(title, sum(columns.splice(0, span))))));
  });
  return widthOfColumn(rows.map((row) => row.number)) + widthOfColumn(rows.map((row) => `${row.words} ${row.sum ?? ""}`)) + sum(extras) + sum(sides);
}

/** @param {string[]} texts */
function widthOfColumn(texts, scale = 1) {
  return EMS.cellPadding + scale * Math.max(...[...new Set(texts)].map(widthInEms));
}

/**
 * @param {string} text
 * @param {number} size
 */
function heightOfText(text, size, scale = 1) {
  const lines = text ? text.split("\n").map((line) => Math.ceil((size * scale * widthInEms(line)) / PAGE.width) || 1) : [];
  return size * EMS.line * sum(lines);
}

/** @param {string} text */
function widthInEms(text) {
  return sum([...text].map(widthOfCharacter));
}

/** @param {string} character */
function widthOfCharacter(character) {
  if (/[\p{Mn}\p{Cf}]/u.test(character)) return 0;
  // From U+2E80 on come the wide scripts of East Asia, and emoji.
  if (/[MWmw@%ЖШЩЮжшщю\u{2e80}-\u{10ffff}]/u.test(character)) return 1;
  if (" fijlrtI.,;:'’!|·".includes(character)) return 0.36;
  return /\p{Lu}/u.test(character) ? 0.72 : 0.61;
}
