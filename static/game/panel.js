// Showing the draft on the entry panel. An element with `data-on` shows while that flag is up.
import { find, findAll, write } from "../shared/dom.js";
import { added, asking, faultOf, roundOf } from "./draft.js";
import { afterEntry, knockLimit, scoreRound, seatingOf } from "./scoring.js";
import { figure, pointsGiven, short, sideName, upcardName, wentOut } from "./words.js";

const ASKED = { runs: "cards in runs", sets: "cards in sets", deadwood: "deadwood", points: "points" };

export function drawPanel(game, standing, draft) {
  const panel = find("#panel");
  const step = stepOf(game, standing, draft);
  const flags = flagsOf(step, draft, standing.deal);
  const focused = panel.contains(document.activeElement) && document.activeElement;
  for (const part of findAll("[data-on]")) part.hidden = !flags[part.dataset.on];
  // Keyboards and screen readers carry on from the step that has taken the place of theirs.
  if (focused && !focused.offsetParent) find("section:not([hidden])", panel)?.focus();

  const limit = knockLimit(game.rules, draft.upcard);
  for (const key of findAll("[name=out]")) key.disabled = key.value.split(":")[1] > limit;
  const begun = draft.round || draft.known;
  const by = begun?.by ?? draft.by;
  const held = begun?.cards?.hands || {};
  const hands = Object.keys(held).map((seat) => `&hand${seat}=${held[seat]}`).join("");
  find("#cards").search = `table=${draft.table ?? 0}${by === undefined ? "" : `&by=${by}`}${hands}`;
  drawSeating(game, standing);
  if (flags.limit && game.rules.oklahoma) {
    const doubles = draft.upcard.spade && game.rules.spades_double ? " · spades double" : "";
    const knock = limit ? `knock with ${limit} or less` : "gin only";
    write(find("[data-on=limit]"), `Upcard ${upcardName(draft.upcard)}: ${knock}${doubles}`);
  }
  if (step === "melded") drawMelded(game, draft);
  if (step === "keypad") drawKeypad(game, standing, draft);
}

function stepOf(game, standing, draft) {
  const { round } = draft;
  if (draft.step) return draft.step;
  if (!round && game.abandoned) return "abandoned";
  if (!round && standing.winner !== null) return "end";
  if (round?.points) return "keypad";
  if (draft.table === undefined) return "table";
  if (game.rules.oklahoma && !draft.upcard) return "upcard";
  if (round) return ["runs", "sets"].includes(asking(draft)[1]) ? "melded" : "keypad";
  if (find("[data-on=melded]")) return "melded";
  return draft.seats[2] && draft.by === undefined ? "who" : "out";
}

function flagsOf(step, { round, table, seats = [], by, upcard, choice, step: aside }, deal) {
  const playing = step !== "end" && step !== "abandoned";
  const fresh = playing && !round && !aside;
  const back = playing && (!fresh || by !== undefined || (choice && table !== undefined));
  const flags = {
    [step]: true,
    back,
    undo: !back,
    fresh,
    seats: fresh && !deal.finished,
    draw: fresh && table !== undefined,
    cards: playing && !aside && table !== undefined && !round?.points,
    limit: playing && upcard,
    ask: step === "keypad" || step === "melded",
    save: step === "keypad",
    gin: round?.outcome.endsWith("gin"),
    points: round?.points,
    adding: !round?.points,
  };
  for (const seat of by === undefined ? seats : [by]) flags[`seat${seat}`] = true;
  return flags;
}

function drawSeating({ players }, standing) {
  const pairs = seatingOf(standing).tables.map((seats) => seats.map((seat) => short(players[seat])).join(" v "));
  for (const key of findAll("button[name=table]")) write(key, pairs[key.value]);
  for (const label of findAll("#seating")) write(label, pairs.join(", "));
}

function ask(said, question, total = "", working = "", fault = "") {
  write(find("#said"), said);
  write(find("#asked"), question);
  write(find("#fault"), fault);
  find("#said").hidden = Boolean(fault);
  write(find("output b"), total);
  write(find("output small"), working);
}

function drawMelded({ players }, draft) {
  const [seat, what] = draft.round ? asking(draft) : [0, "runs"];
  const inRuns = what === "sets" ? roundOf(draft).hands[seat].runs : 0;
  ask(what === "sets" ? `${inRuns} in runs.` : "", `${short(players[seat])}'s ${ASKED[what]}`);
  for (const key of findAll("[data-do=melded]")) {
    key.disabled = +key.value + inRuns > 10 || (what === "sets" && key.value === "5");
  }
}

function drawKeypad(game, standing, draft) {
  const round = roundOf(draft);
  const [seat, what] = asking(draft);
  const text = draft.typed[draft.typed.length - 1];
  const fault = faultOf(game, draft);
  const name = round.points ? sideName(game, draft.typed.length - 1) : short(game.players[seat]);
  const hand = round.hands?.[seat];
  let said = round.points ? "Leave empty for none." : hand && `${hand.runs} in runs, ${hand.sets} in sets.`;
  said = said || `${wentOut(game, round)}.`;
  if (draft.position <= standing.entered) said = `For round ${draft.position}: ${said}`;
  ask(
    said,
    `${name}'s ${ASKED[what]}${round.outcome === "knock" ? ", after lay-offs" : ""}`,
    /\d/.test(text) ? figure(added(text)) : figure(text),
    text.includes("+") ? text : "",
    // A count that is too low may only be half typed.
    draft.insisted || added(text) > game.most ? fault : "",
  );
  find("[name=big]").setAttribute("aria-pressed", round.outcome === "big_gin");
  find("[name=correction]")?.setAttribute("aria-pressed", Boolean(round.correction));

  let [label, detail] = [draft.typed.length < draft.asks.length ? "Next" : "Save", ""];
  if (label === "Save" && !fault) {
    const { result, points } = scoreRound(game, round);
    const given = pointsGiven(game, points);
    const what = result.replace("_", " ");
    [label, detail] = given.includes(",") ? [`Save: ${what}`, given] : [`Save: ${given}`, what];
    const { finished } = standing.deal;
    if (finished && afterEntry(game, standing, { ...draft, upcard: null, round }).entered > standing.entered) {
      const net = scoreRound(game, { tables: [round, ...Object.values(finished)] }).points;
      if (!round.points) detail += `; net ${pointsGiven(game, net)}`;
    }
  }
  write(find("[name=next] span"), label);
  write(find("[name=next] small"), detail);
}
