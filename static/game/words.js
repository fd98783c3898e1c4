// Entries and scores in the words of scorekeeper/gin/words.py.
import { scoreRound } from "./scoring.js";

export const figure = (number) => String(number).replace("-", "−");
export const signed = (number) => (number > 0 ? "+" : "") + figure(number);
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const upcardName = ({ upcard, spade }) => (upcard === 1 ? "A" : upcard) + (spade ? "♠" : "");
export const sideName = (game, side) => game.sides[side].map((seat) => short(game.players[seat])).join(" & ");

// As `short` in scorekeeper/gin/names.py.
export const short = (name) => name.replace(/^(.{8}).{3,}(..)$/u, "$1…$2").replace(/.*[\u0590-\u08ff].*/, "$&\u200e");

export function wentOut({ players }, { by, outcome, deadwood }) {
  const how = outcome === "knock" ? `knocks with ${deadwood[by]}` : `goes ${outcome.replace("_", " ")}`;
  return `${short(players[by])} ${how}`;
}

export function pointsGiven(game, points) {
  const given = points.map((amount, side) => amount && `${sideName(game, side)} ${signed(amount)}`);
  return given.filter(Boolean).join(", ") || "no points";
}

export function describeEntry(game, { upcard, seating, round }) {
  if (upcard) return `upcard ${upcardName(upcard)}`;
  if (seating) return "change of seats";
  if (round.by === undefined) return round.correction ? "correction" : round.outcome;
  const others = Object.keys(round.deadwood).filter((seat) => +seat !== round.by);
  const counts = others.map((seat) => `${short(game.players[seat])} has ${round.deadwood[seat]}`);
  return [wentOut(game, round), ...counts].join(", ");
}

export function describeScored(game, entry) {
  const points = entry.round ? ` · ${pointsGiven(game, scoreRound(game, entry.round).points)}` : "";
  return describeEntry(game, entry) + points;
}
