// What makes a win worth a line, as scorekeeper/gin/play_counts.py has it.
import { isShutout } from "./columns.js";
import { hasAllRounds } from "./positions.js";
import { unknownSides } from "./sheet.js";

/**
 * @param {Sheet} sheet The sheet of a game that was won.
 * @returns {{kind: "shutout" | "comeback", amount: number} | undefined}
 */
export function featOf(sheet) {
  const { game, way, lines, standing: { columns, winner } } = sheet;
  if (unknownSides(sheet).length || Object.keys(game.opening).length) return undefined;
  if (columns.every((column) => isShutout(column) && column.winner === winner)) return { kind: "shutout", amount: 0 };
  if (columns.length > 1 || !hasAllRounds(game) || !way.rules.target) return undefined;
  const deficits = lines.map(({ after: { columns: [{ totals }] } }) => Math.max(...totals) - totals[Number(winner)]);
  const amount = Math.max(...deficits);
  return 2 * amount >= way.rules.target ? { kind: "comeback", amount } : undefined;
}
