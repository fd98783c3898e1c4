// Entries and scores in the words of scorekeeper/gin/words.py.

export const figure = (number) => String(number).replace("-", "−");
export const signed = (number) => (number > 0 ? "+" : "") + figure(number);
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const upcardName = ({ upcard, spade }) => (upcard === 1 ? "A" : upcard) + (spade ? "♠" : "");
export const sideName = (game, side) => game.sides[side].map((seat) => game.players[seat]).join(" & ");

// For places where the figure after a name must stay in view.
export function short(name) {
  const letters = [...name];
  return letters.length > 12 ? `${letters.slice(0, 10).join("")}…` : name;
}

export function wentOut({ players }, { by, outcome, deadwood }) {
  const how = outcome === "knock" ? `knocks with ${deadwood[by]}` : `goes ${outcome.replace("_", " ")}`;
  return `${short(players[by])} ${how}`;
}

export function pointsGiven(game, points) {
  const given = points.map((amount, side) => amount && `${short(sideName(game, side))} ${signed(amount)}`);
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
