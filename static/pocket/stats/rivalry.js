// Two sides' figures, as scorekeeper/web/stats/rivalry_presenter.py has them.
import { _ } from "../../shared/i18n.js";
import { sum } from "../../play/gin/rounds.js";
import { finalsOf, openingTotals, scoreGame, unknownSides } from "../../play/gin/sheet.js";
import { summaryOf } from "../../play/storage/summaries.js";

/**
 * @typedef {{label: string, amounts: number[], scoring?: string, hasBar: boolean}} ComparedLine
 * @typedef {{won: number, points: number, tally: number, gins: number, undercuts: number}} SideFigures
 */

/**
 * @param {Game[]} games Those of one lineup, in the order of play.
 * @param {string[]} sideKeys The two sides, in the order in which they are shown.
 */
export function rivalryOf(games, sideKeys) {
  const played = games.map(scoreGame).map((sheet) => {
    const own = summaryOf(sheet, 0).sideKeys;
    return { date: sheet.game.date, scoring: /** @type {"classic" | "penalty" | "melds"} */ (sheet.way.rules.scoring), sides: sideKeys.map((key) => figuresOf(sheet, own.indexOf(key))) };
  });
  const total = (/** @type {keyof SideFigures} */ name, some = played) => [0, 1].map((side) => sum(some.map(({ sides }) => sides[side][name])));
  const scorings = [...new Set(played.map(({ scoring }) => scoring))].sort();
  const titles = { classic: _("Classic scoring"), penalty: _("Penalty scoring"), melds: _("Meld scoring") };
  const byScoring = scorings.flatMap((kind) => {
    const [some, scoring] = [played.filter((game) => game.scoring === kind), scorings.join() === "classic" ? undefined : titles[kind]];
    return [{ label: _("Points"), amounts: total("points", some), scoring }, { label: _("Final tallies"), amounts: total("tally", some), scoring }];
  });
  const counted = [...byScoring, { label: _("Gins"), amounts: total("gins") }, { label: _("Undercuts"), amounts: total("undercuts") }];
  const won = played.filter(({ sides }) => sides.some((side) => side.won));
  const lines = [...counted.map((line) => ({ ...line, hasBar: true })), ...streakLines(won.map(({ sides }) => sides[1].won))];
  const months = lastTwelveMonths(won.map(({ date }) => date)).map((month) => ({ month, wins: total("won", won.filter(({ date }) => date.startsWith(month))) }));
  return {
    wins: total("won"),
    points: total("points"),
    /** @type {ComparedLine[]} */
    lines: lines.filter(({ amounts }) => amounts.some(Boolean)),
    months: months.filter(({ wins }) => sum(wins)).length > 1 ? months : [],
  };
}

/**
 * @param {Sheet} sheet
 * @param {number} side
 * @returns {SideFigures}
 */
function figuresOf(sheet, side) {
  const { game, way, lines, standing } = sheet;
  const isKnown = !unknownSides(sheet).includes(side);
  const finals = !game.abandoned && finalsOf(standing.columns, way);
  const showdowns = lines.flatMap(({ score }) => score.showdowns);
  const wonBy = (/** @type {string[]} */ ...results) => showdowns.filter(({ result }) => results.includes(result)).flatMap(({ winners }) => winners).filter((seat) => way.sideOf(seat) === side).length;
  return {
    won: Number(!game.abandoned && standing.winner === side),
    points: isKnown ? openingTotals(game, way)[side] + sum(lines.map(({ score }) => score.points[side])) : 0,
    tally: isKnown && finals ? finals[side] : 0,
    gins: wonBy("gin", "big_gin"),
    undercuts: wonBy("undercut"),
  };
}

/**
 * One win is no streak.
 * @param {number[]} winners Each game's winning side.
 */
function streakLines(winners) {
  const longest = [0, 0];
  let current = [0, 0];
  for (const winner of winners) {
    current = current.map((length, side) => (side === winner ? length + 1 : 0));
    longest[winner] = Math.max(longest[winner], current[winner]);
  }
  const lines = [{ label: _("Longest streak"), amounts: longest, hasBar: false }, { label: _("Current streak"), amounts: current, hasBar: false }];
  return lines.filter(({ amounts }) => Math.max(...amounts) > 1);
}

/**
 * @param {string[]} dates In order. The months end with the last.
 * @returns {string[]} such as "2026-03"
 */
function lastTwelveMonths(dates) {
  const [year, month] = (dates.at(-1) ?? "").split("-").map(Number);
  return year ? Array.from({ length: 12 }, (unused, index) => new Date(Date.UTC(year, month - 12 + index)).toISOString().slice(0, 7)) : [];
}
