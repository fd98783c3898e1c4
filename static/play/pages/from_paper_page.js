// Scores from paper: games won, points, a running tally or one game, as kept before the app.
import { _ } from "../../shared/i18n.js";
import { edition } from "../actions/edition.js";
import { goTo, leave, linkTo, pageState } from "../actions/navigation.js";
import { MAX_OPENING, MAX_POINTS } from "../gin/checking.js";
import { soleLeader } from "../gin/rounds.js";
import { randomHex } from "../storage/changes.js";
import { eveningOf, faultOfDay, withCentury } from "../storage/evenings.js";
import { isVisitor, thisLink } from "../storage/links.js";
import { stampAfter } from "../storage/stamps.js";
import { button, h, playerName } from "../views/element.js";
import { fieldView, formView } from "../views/fields.js";
import { foldName, nameOf } from "../words/names.js";
import { faultOfRange, wholeNumberIn } from "../words/typed_numbers.js";
import { namesView, startButton, startIfSound } from "./new_game_parts.js";
import { pageFrame } from "./page_parts.js";

/**
 * @import { NewGame } from "./new_game.js"
 * @typedef {"games" | "points" | "tally" | "unfinished" | "finished"} Kept
 */

class PaperEntry {
  /** @param {NewGame} setup */
  constructor(setup) {
    this.setup = setup;
    /** @type {Kept | undefined} */
    this.kind = undefined;
    /** @type {string[]} By side. They stay when another kind is chosen. */
    this.texts = [];
    this.date = eveningOf();
    this.target = String(setup.draft.rules.target ?? 100);
    /** If a reply is lost and the entry is sent again, this id makes it count once. */
    this.id = randomHex(16);
  }

  /** The record of games won that these two have entered before. */
  get record() {
    const names = this.setup.names.map(foldName);
    return thisLink.group?.earlier_records?.find(({ wins }) => wins.every(([name]) => names.includes(foldName(name))));
  }

  /** @param {Kept} kind */
  choose(kind) {
    this.kind = kind;
    // Points that were typed a moment ago must not replace the record of games won.
    if (kind === "games" && this.record) this.texts = [];
  }

  get shownTexts() {
    const { setup, kind, record } = this;
    const entered = (/** @type {string} */ name) => kind === "games" && record?.wins.find(([known]) => foldName(known) === foldName(name))?.[1];
    return setup.draft.way.sides.map(([seat], side) => this.texts[side] ?? String(entered(setup.names[seat]) || ""));
  }

  get numbers() {
    return this.shownTexts.map((text) => wholeNumberIn(text) ?? 0);
  }

  get faults() {
    const { kind, numbers } = this;
    const high = kind === "games" || kind === "finished" ? MAX_POINTS : MAX_OPENING;
    const target = wholeNumberIn(this.target) ?? NaN;
    const sides = numbers.map((number) => faultOfRange(number, kind === "games" ? 0 : -high, high));
    let whole = "";
    if (!numbers.some(Boolean) && !(kind === "games" && this.record)) whole = _("Enter the figures from your paper.");
    else if (kind === "finished" && soleLeader(numbers) === null) whole = _("A finished game has a winner, so one score must be the highest.");
    else if (kind === "unfinished" && Math.max(...numbers) >= target) whole = _("A total has reached %(target)s already. Play to more, or choose another kind of score.", { target });
    return {
      sides,
      whole: sides.some(Boolean) ? "" : whole,
      date: kind === "finished" && this.date ? faultOfDay(withCentury(this.date)) : "",
      target: kind === "unfinished" ? faultOfRange(target, 1, high) : "",
    };
  }

  get isToPlayOn() {
    return this.kind === "tally" || this.kind === "unfinished";
  }

  async save() {
    const { setup } = this;
    setup.draft.showsFaults = true;
    if ([...setup.nameFaults, ...Object.values(this.faults).flat()].some(Boolean)) return;
    if (this.isToPlayOn) {
      // The page asks for one total a side, so this is one game even if the last was Hollywood's three.
      setup.draft.overwrite({ hollywood: false }, ["hollywood"]);
      setup.draft.chooseTarget(this.kind === "tally" ? null : wholeNumberIn(this.target));
      setup.openingTexts = this.shownTexts;
      await startIfSound(setup);
      return;
    }
    await setup.inGroup(async () => {
      const fault = await edition.addFromPaper(this.asFile());
      if (!fault) await (linkTo("games") ? leave(() => linkTo("games"), () => goTo("games")) : goTo("games"));
      return fault;
    });
  }

  /** Points over many games become a running tally that is closed with no round, so they add to every total. */
  asFile() {
    const { id, kind, numbers, setup: { names: players, draft } } = this;
    const byName = Object.fromEntries(draft.way.sides.map(([seat], side) => [players[seat], numbers[side]]));
    if (kind === "games") {
      const stamps = { earlier_records: [{ players, stamp: stampAfter(this.record?.stamp ?? 0) }] };
      return { games: [], earlier_records: [byName], stamps };
    }
    const rules = { preset: "simple", scoring: draft.rules.scoring, captain: draft.rules.captain };
    if (kind === "points") return { games: [{ id, players, rules: { ...rules, target: null }, opening: byName, abandoned: true }] };
    const date = this.date ? withCentury(this.date) : null;
    return { games: [{ id, players, date, rules: { ...rules, round_limit: 1 }, rounds: [{ outcome: "points", points: byName }] }] };
  }
}

/** @param {NewGame} setup */
export function fromPaperPage(setup) {
  const entry = pageState("paper", () => new PaperEntry(setup));
  entry.setup = setup;
  /** @type {[Kept, string, string][]} */
  const kinds = [
    ["games", _("Games won"), _("New games add to your count")],
    ["points", _("Points over many games"), _("Play to 100, and keep a grand total")],
    ["tally", _("One score that never ends"), _("Carry on a running tally")],
    ["unfinished", _("A game that is not over"), _("Go on from its totals")],
    ["finished", _("A finished game"), _("Its date and final score")],
  ];
  const offers = kinds.filter(([kind]) => kind !== "games" || setup.names.length === 2).map(([kind, title, about]) => {
    const choose = button([h("b", {}, title), " ", h("small", {}, about)], () => entry.choose(kind), { "aria-expanded": kind === entry.kind });
    return h("div", { class: "kept", key: kind }, choose, kind === entry.kind && paperFields(entry));
  });
  return pageFrame({ title: _("Scores from paper"), back: [_("New game"), "new"] }, [
    formView(() => entry.save(), namesView(setup), h("h2", { key: "question" }, _("What have you kept?")), offers),
  ]);
}

/** @param {PaperEntry} entry */
function paperFields(entry) {
  const { setup, kind, shownTexts } = entry;
  const { way, showsFaults } = setup.draft;
  const faults = showsFaults ? entry.faults : undefined;
  const figures = way.sides.map((seats, side) => {
    const label = h("span", { class: `p${side}` }, playerName(nameOf(setup.labels, seats)));
    const field = { name: `opening_${side}`, label, value: shownTexts[side], fault: faults?.sides[side] };
    // A number pad has no minus sign.
    return fieldView({ ...field, change: (text) => (entry.texts[side] = text) }, { inputmode: way.rules.scoring === "classic" ? "numeric" : "text" });
  });
  const isReplacing = kind === "games" && entry.record;
  const adding = isReplacing ? _("Replace the games won") : _("Add to our record");
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "fields opening" }, figures),
    kind === "unfinished" && fieldView({ name: "target", label: _("Play to"), value: entry.target, fault: faults?.target, change: (text) => (entry.target = text) }, { inputmode: "numeric" }),
    kind === "finished" && fieldView({ name: "date", label: _("Played on"), value: entry.date, fault: faults?.date, change: (text) => (entry.date = text) }, { type: "date" }),
    isReplacing && h("p", { class: "soft", key: "again" }, _("These replace the games won that you entered before.")),
    kind === "points" && !isVisitor() && h("p", { class: "soft", key: "again" }, _("These add to any points that you entered before. To correct those, open them under Games.")),
    faults?.whole && h("p", { class: "error", role: "alert", key: "fault" }, faults.whole),
    startButton(setup, entry.isToPlayOn ? _("Carry on from these totals") : adding),
  );
}
