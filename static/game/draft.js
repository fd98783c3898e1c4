// A half-entered round: what it still asks for, and what the answers add up to.
//
// `round` is what one tap settled. `asks` lists the further counts as [seat, what], and `typed`
// holds the text for each so far; the last is the one on the keypad.
import { knockLimit, sum } from "./scoring.js";

export const added = (text) => sum(text.split("+").map(Number)) || 0;
export const asking = (draft) => draft.asks[draft.typed.length - 1];

// Counts that `round` brings along, from counted cards, are filled in and come first.
export function begin(game, seats, round) {
  const parts = { points: ["points"], melds: ["runs", "sets", "deadwood"] }[round.outcome] || ["deadwood"];
  const asked = round.points ? game.sides.map(([seat]) => seat) : seats.filter((seat) => seat !== round.by);
  const all = asked.flatMap((seat) => parts.map((what) => [seat, what]));
  const given = ([seat, what]) => (round.hands ? round.hands[seat]?.[what] : round[what][seat]);
  const known = all.filter((ask) => given(ask) !== undefined);
  const asks = [...known, ...all.filter((ask) => !known.includes(ask))];
  return { round, asks, typed: [...known.map((ask) => String(given(ask))), ""].slice(0, asks.length) };
}

export function roundOf(draft) {
  const round = JSON.parse(JSON.stringify(draft.round));
  draft.typed.forEach((text, index) => {
    const [seat, what] = draft.asks[index];
    if (round.hands) round.hands[seat] = { ...round.hands[seat], [what]: added(text) };
    else if (text) round[what][seat] = added(text);
  });
  return round.by === undefined ? round : { ...round, ...draft.upcard };
}

export function cardsLeft(draft) {
  const { runs, sets } = roundOf(draft).hands[asking(draft)[0]];
  return 10 - runs - sets;
}

// Why the count on the keypad cannot be right, if it cannot.
export function faultOf({ rules, most }, draft) {
  const round = roundOf(draft);
  const text = draft.typed[draft.typed.length - 1];
  const count = added(text);
  if (round.points) {
    const given = Object.values(round.points).filter(Boolean).length;
    if (Math.abs(count) > 1e6) return "Points go up to 1,000,000.";
    if (rules.hollywood && given > 1) return "Only one side scores.";
    return given || draft.typed.length < draft.asks.length ? "" : "Give points to someone.";
  }
  const limit = knockLimit(rules, draft.upcard);
  if (round.outcome === "knock" && round.deadwood[round.by] > limit) return `The knock limit is ${limit}.`;
  const left = round.hands && cardsLeft(draft);
  const [low, high] = round.hands ? [left, Math.min(10 * left, most)] : [0, most];
  return text && count >= low && count <= high ? "" : `Deadwood is ${low} to ${high}.`;
}
