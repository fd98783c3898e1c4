// A game as a score pad. This is a port of scorekeeper/web/printing/pad_presenter.py.
import { _, figure, signed } from "../../../shared/i18n.js";
import { countsOf, upcardOf } from "../../gin/rounds.js";
import { settingApplies } from "../../gin/settings.js";
import { isFinalScoreOnly, openingTotals, unknownSides } from "../../gin/sheet.js";
import { eveningOfRound } from "../../storage/evenings.js";
import { lineHeadline, lineSum, losersOf, whoDidWhat } from "../../words/line_words.js";
import { tallyLines } from "../../words/result_words.js";
import { describeDay, describeUpcard } from "../../words/round_words.js";

/**
 * @typedef {{figures: string[], totals: string[], sums?: string[]}} SideCells `figures` are the counts, and then the points.
 * @typedef {{number: string, words: string, sum?: string, extras: string[], sides: SideCells[]}} PadRow
 */

const [ROWS_ON_A_PAGE, ROWS_TO_GO_ON] = [25, 10];

export class Pad {
  /**
   * @param {Sheet} sheet
   * @param {string[]} players The names that the rows use.
   * @param {boolean} toFillIn
   */
  constructor(sheet, players, toFillIn) {
    const { game, way, standing, seating } = sheet;
    this.sheet = sheet;
    this.players = players;
    this.tables = seating.tables.length;
    this.names = way.sides.map((seats) => seats.map((seat) => players[seat]));
    const counts = way.countsMelds ? [_("Runs"), _("Sets"), _("Deadwood")] : [_("Deadwood")];
    this.counts = isFinalScoreOnly(sheet) ? [] : counts;
    this.hasExtraBoxes = ["gin_boxes", "undercut_boxes"].some((name) => way.rules[name] && settingApplies(name, way));
    this.extraTitles = [...(way.usesUpcard ? [_("Upcard")] : []), ...(this.hasExtraBoxes ? [_("Extra boxes")] : [])];
    const totals = standing.columns.map((column, index, all) => (all.length > 1 ? _("Game %(number)d", { number: index + 1 }) : _("Total")));
    this.headings = [
      ...this.counts.map((title) => ({ title, kind: "count", span: this.tables })),
      { title: _("Points"), kind: "gained", span: 1 },
      ...totals.map((title) => ({ title, kind: "running", span: 1 })),
    ];
    const opening = Object.keys(game.opening).length && !game.skipped ? [this.tallyRow({ label: _("Opening totals"), amounts: [openingTotals(game, way)] })] : [];
    this.rows = [...opening, ...this.playedRows(), ...this.unplayedRows(toFillIn)];
    if (!this.rows.length) this.rows = [this.unplayedRow(1)];
    const hasTally = (standing.columns.some(({ winner }) => winner !== null) && !unknownSides(sheet).length) || (toFillIn && !way.isRunningTally);
    this.tally = hasTally ? tallyLines(sheet, toFillIn).map((line) => this.tallyRow(line)) : [];
  }

  /** A running tally that has gone on for several evenings has a heading for each. */
  playedRows() {
    const { lines, way } = this.sheet;
    const evenings = lines.map(({ round }) => eveningOfRound(round));
    const isDated = way.isRunningTally && new Set(evenings).size > 1;
    let previous = "";
    return lines.flatMap((line, index) => {
      if (!isDated || ["", previous].includes(evenings[index])) return [this.playedRow(line)];
      previous = evenings[index];
      return [{ ...this.unplayedRow(0), number: "", words: describeDay(previous) }, this.playedRow(line)];
    });
  }

  /**
   * A partnership's table that waits for the other one has its counts written in.
   * @param {boolean} toFillIn
   */
  unplayedRows(toFillIn) {
    const { game, standing: { entered } } = this.sheet;
    const waiting = Object.values(game.deal.finished ?? {});
    const forPencil = entered <= ROWS_ON_A_PAGE ? ROWS_ON_A_PAGE - entered : ROWS_TO_GO_ON;
    return Array.from({ length: Math.max(toFillIn ? forPencil : 0, waiting.length) }, (unused, index) => this.unplayedRow(entered + index + 1, waiting[index]));
  }

  /**
   * @param {Line} line
   * @returns {PadRow}
   */
  playedRow(line) {
    const { round, score, written, after } = line;
    const sides = score.points.map((points, side) => {
      if (unknownSides(this.sheet).includes(side)) return { figures: [""], totals: ["?"] };
      const totals = after.columns.map((column, index) => (written.includes(index) ? figure(column.totals[side]) : ""));
      return { figures: [...this.countsOfSide(round, side), points || score.winners.includes(side) ? signed(points) : ""], totals };
    });
    return { number: String(after.entered), words: this.wordsOf(line), sum: lineSum(score, this.sheet.way), extras: this.extrasOf(round, score.extraBoxes), sides };
  }

  /**
   * @param {number} number
   * @param {Round} [waiting]
   * @returns {PadRow}
   */
  unplayedRow(number, waiting) {
    const { way, standing } = this.sheet;
    const play = waiting ?? { outcome: "" };
    const sides = way.sides.map((seats, side) => ({ figures: [...this.countsOfSide(play, side), ""], totals: standing.columns.map(() => "") }));
    let words = waiting ? _("No winner at one table") : "";
    if (play.by !== undefined) words = _("%(name)s went out", { name: this.players[play.by] });
    return { number: String(number), words, extras: this.extrasOf(play, 0), sides };
  }

  /**
   * @param {ReturnType<typeof tallyLines>[number]} line
   * @returns {PadRow}
   */
  tallyRow({ label, amounts, sums }) {
    const empty = this.unplayedRow(0);
    const sides = empty.sides.map(({ figures }, side) => ({ figures, totals: amounts.map((column) => (column ? figure(column[side]) : "")), sums: sums?.map((column) => column[side]) }));
    return { ...empty, number: "", words: label, sides };
  }

  /**
   * Where a side's players share a column of counts, the words say who played.
   * @param {Line} line
   */
  wordsOf(line) {
    const { way } = this.sheet;
    const { showdowns, result } = line.score;
    if (isFinalScoreOnly(this.sheet)) return _("Final score");
    const outcome = showdowns.map((showdown) => whoDidWhat(showdown, this.players)).join("; ") || lineHeadline(line, way, this.players);
    const [loser] = ["knock", "gin", "big_gin"].includes(result) ? losersOf(showdowns[0]) : [];
    const isShared = loser !== undefined && way.sides[way.sideOf(loser)].length > this.tables;
    return isShared ? _("%(outcome)s (v %(name)s)", { outcome, name: this.players[loser] }) : outcome;
  }

  /**
   * @param {Round} round
   * @param {number} side
   */
  countsOfSide(round, side) {
    const deadwood = Object.assign({}, ...(round.tables ?? [round]).map(countsOf));
    const bySeat = this.sheet.way.sides[side].map((seat) => {
      const hand = round.hands?.[seat];
      return hand ? [hand.runs, hand.sets, hand.deadwood] : [deadwood[seat]];
    });
    const shown = bySeat.length > this.tables ? [bySeat.find(([count]) => count !== undefined) ?? []] : bySeat;
    return this.counts.flatMap((title, kind) => shown.map((counts) => String(counts[kind] ?? "")));
  }

  /**
   * @param {Round} round
   * @param {number} extraBoxes
   */
  extrasOf(round, extraBoxes) {
    const upcards = (round.tables ?? [round]).flatMap((play) => upcardOf(play) ?? []);
    return [...(this.sheet.way.usesUpcard ? [upcards.map(describeUpcard).join(", ")] : []), ...(this.hasExtraBoxes ? [extraBoxes ? signed(extraBoxes) : ""] : [])];
  }
}
