// What each key of the entry panel does to the draft, which survives a reload.
import { kept } from "../shared/kept.js";
import { asking, begin, cardsLeft, faultOf, roundOf } from "./draft.js";
import { seatingOf } from "./scoring.js";

// `current` gives the game with its provisional standing, and `enter` takes a finished entry.
export function openEntry(uid, current, enter) {
  const store = kept(`draft:${uid}`, {});

  // Once a round is begun it keeps its place, even if another phone fills that place meanwhile.
  function read() {
    const { game, standing, last } = current();
    const place = { after: last, position: standing.entered + 1 };
    const saved = store.get();
    if (saved.round && saved.position !== place.position) return saved;
    const draft = saved.position === place.position ? { ...place, ...saved } : place;
    const open = seatingOf(standing).tables.map((_, table) => table).filter((t) => !standing.deal.finished?.[t]);
    const table = draft.round || open.includes(draft.table) ? draft.table : open[1] ? undefined : open[0];
    const seats = seatingOf(standing).tables[table];
    const upcard = game.rules.oklahoma ? standing.deal.upcards?.[table] : undefined;
    return { ...draft, table, seats, choice: open.length > 1, upcard };
  }

  function change(changes) {
    store.set({ ...read(), insisted: false, ...changes });
  }

  const start = (round) => change(begin(current().game, read().seats, round));
  const retype = (edit) => change({ typed: read().typed.map((text, i, all) => (i < all.length - 1 ? text : edit(text))) });
  const amend = (changes) => change({ round: { ...read().round, ...changes } });

  function send(entry) {
    const { after, position, table = 0, upcard } = read();
    if (entry.round) store.set({});
    else change({ step: null });
    enter({ after, position, table, replaces: entry.upcard && upcard, ...entry });
  }

  function next() {
    const draft = read();
    if (asking(draft)[1] !== "runs" && asking(draft)[1] !== "sets" && faultOf(current().game, draft)) {
      return change({ insisted: true });
    }
    if (draft.typed.length === draft.asks.length) return send({ round: roundOf(draft) });
    change({ typed: [...draft.typed, ""] });
  }

  function out(value) {
    const [by, count] = value.split(":").map(Number);
    const known = read().known;
    start({ ...known, outcome: count ? "knock" : "gin", by, deadwood: { ...known?.deadwood, [by]: count } });
  }

  const keys = {
    out,
    next,
    step: (step) => change({ step }),
    table: (table) => change({ table: +table }),
    by: (seat) => change({ by: +seat }),
    entry: (json) => send(JSON.parse(json)),
    outcome: () => start({ outcome: "points", points: {} }),
    digit: (digit) => retype((text) => (/\d{7}$/.test(text) ? text : (text + digit).replace(/\b0(?=\d)/, ""))),
    plus: () => retype((text) => text.replace(/\d$/, "$&+")),
    minus: () => retype((text) => (text[0] === "-" ? text.slice(1) : `-${text}`)),
    erase: () => retype((text) => text.slice(0, -1)),
    big: () => amend({ outcome: read().round.outcome === "gin" ? "big_gin" : "gin" }),
    correction: () => amend({ correction: !read().round.correction }),
    melded(cards) {
      if (!read().round) start({ outcome: "melds", hands: {} });
      retype(() => cards);
      next();
      // A hand that melds whole has no deadwood to ask for.
      if (asking(read())[1] === "deadwood" && !cardsLeft(read())) {
        retype(() => "0");
        if (read().typed.length < read().asks.length) next();
      }
    },
    back() {
      const { step, round, typed, by } = read();
      if (step) change({ step: null });
      else if (round && typed.length > (round.hands ? 2 : 1)) change({ typed: typed.slice(0, -1) });
      else if (round || by !== undefined) change({ round: null, known: null, by: undefined });
      else store.set({});
    },
  };

  // Counts from the cards page. Without the knocker's hand, who went out is still to be said.
  function carry({ round, ...place }) {
    const begun = read().round;
    const seats = seatingOf(current().standing).tables[place.table];
    store.set(round.outcome ? { ...place, ...begin(current().game, seats, round) } : { ...place, known: round });
    if (!round.outcome && begun?.by === round.by) out(`${begun.by}:${begun.deadwood[begun.by]}`);
  }

  return { read, keys, carry };
}
