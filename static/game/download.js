// The game as a game file, waiting rounds included, made with no help from the server.
import { append } from "../shared/dom.js";
import { provisional } from "./outbox.js";
import { afterEntry } from "./scoring.js";
import { describeScored } from "./words.js";

export function downloadGame(game, entries) {
  const { players, rules, file } = game;
  const rounds = [...file.rounds];
  const { counting } = provisional(game, entries);
  const disputed = entries.filter((entry) => !entry.withdrawn && !counting.includes(entry));
  const note = [file.note, ...disputed.map((entry) => `Not counted: ${describeScored(game, entry)}.`)].join("\n");
  let { standing } = game;
  for (const entry of counting) {
    const before = standing;
    standing = afterEntry(game, before, entry);
    const { finished, seating } = before.deal;
    const atTables = finished && !entry.round?.points && { ...finished, [entry.table]: entry.round };
    const round = atTables ? { outcome: "tables", tables: Object.values(atTables) } : entry.round;
    if (standing.entered > before.entered) rounds.push({ ...round, seating });
  }

  // The page knows players by seat, and a file by name.
  const bySeat = ["deadwood", "points", "hands", "opening"];
  const named = (key, value) => {
    if (key === "by" || key === "dealer") return players[value];
    if (key === "seating" && value) return { ...value, tables: value.tables.map((t) => t.map((s) => players[s])) };
    if (!bySeat.includes(key) || typeof value !== "object") return value;
    return Object.fromEntries(Object.entries(value).map(([seat, count]) => [players[seat] ?? seat, count]));
  };
  const data = { format: 1, players, rules, ...file, rounds, in_play: standing.deal, note };
  const blob = new Blob([JSON.stringify(data, named)], { type: "application/json" });
  const link = append(document.body, "a", { href: URL.createObjectURL(blob), download: "gin-rummy-game.json" });
  link.click();
  link.remove();
}
