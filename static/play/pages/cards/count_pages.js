// Count cards for the round that is being entered or corrected, and for a hand outside a game.
import { _ } from "../../../shared/i18n.js";
import { CardCounting, countingFrom } from "../../actions/card_counting.js";
import { pageState } from "../../actions/navigation.js";
import { DECK_BY_SUIT, allCards, cardCount, cardLabel, cardsCode, eachCard, faceOf } from "../../gin/hands/cards.js";
import { answerTo } from "../../gin/hands/count.js";
import { DECLARED } from "../../gin/settings.js";
import { wayFor } from "../../gin/ways/choose_way.js";
import { enteredForCount, seatsAt } from "../../storage/draft.js";
import { button, h, playerName } from "../../views/element.js";
import { fieldView } from "../../views/fields.js";
import { wayBack } from "../../views/page_links.js";
import { describeCount, describeCountedTable, describeDisagreement, describeFigures, describeLacking } from "../../words/count_words.js";
import { pageFrame } from "../page_parts.js";

/** @import { Count } from "../../gin/hands/count.js" */
/** @import { CountedTable } from "../../gin/hands/counted_table.js" */
/** @import { Arrangement } from "../../gin/hands/solver.js" */

/**
 * @param {import("../../actions/keys.js").Keys} keys
 * @param {Counting} state
 */
export function countInGamePage(keys, state) {
  const { open, draft } = keys;
  const table = { way: open.way, seats: seatsAt(draft), names: open.names, entered: enteredForCount(draft) };
  const counting = new CardCounting(table, state, (changed) => keys.change({ counting: changed }));
  const back = button(_("Game"), () => keys.stopCounting(), { class: "back" });
  return pageFrame({ title: _("Count cards"), back, name: "cards" }, countView(counting, { use: (play) => keys.takeCounted(play) }));
}

export function countAlonePage() {
  const [knocker, opponent] = [_("Knocker"), _("Opponent")];
  const kinds = [
    { title: _("Ten cards"), preset: "standard", names: [knocker, opponent] },
    // Seven cards are dealt to three players or more. Two of their hands are counted.
    { title: _("Seven cards"), preset: "penalty", names: [knocker, opponent, opponent] },
    { title: _("Meld scoring"), preset: "melds", names: [1, 2].map((number) => _("Player %(number)d", { number })) },
  ];
  const begin = (/** @type {number} */ kind) => ({ kind, state: countingFrom(kinds[kind].preset === "melds" ? {} : { by: 0 }) });
  const page = pageState("cards", () => begin(0));
  const { preset, names } = kinds[page.kind];
  const way = wayFor({ players: names, rules: { ...DECLARED.defaults, ...DECLARED.presets[preset] } });
  const counting = new CardCounting({ way, seats: [0, 1], names, entered: {} }, page.state, (state) => (page.state = state));
  const choices = kinds.map(({ title }, kind) => button(title, () => Object.assign(page, begin(kind)), { "aria-pressed": kind === page.kind }));
  const more = h("div", { class: "segments", key: "kinds", role: "group", "aria-label": _("Kind of hand") }, choices);
  const again = button(_("Clear"), () => Object.assign(page, begin(page.kind)), { class: "aside" });
  return pageFrame({ title: _("Count cards"), back: wayBack(), aside: again }, countView(counting, { more }));
}

/**
 * @param {CardCounting} counting
 * @param {{use?: (play: Partial<Round>) => void, more?: Child}} options Outside a game there is no round to use the count in.
 * @returns {Child[]}
 */
function countView(counting, { use, more }) {
  const { way, seats, names, active, state } = counting;
  if (state.by === undefined && !way.countsMelds) {
    const choices = seats.map((by) => button(_("%(name)s went out", { name: names[by] }), () => counting.change({ by })));
    return [countQuestion(_("Who went out?"), choices)];
  }
  const { count } = counting;
  const lacking = seats.filter((seat) => counting.handOf(seat) && !count.hands.has(seat));
  const ask = count.openLayDowns.length ? layDownQuestion : disagreementQuestion;
  const question = lacking.length ? undefined : ask(counting, count);
  const play = !lacking.length && count.play;
  let verdict = question?.text ?? describeCount(count, names);
  if (lacking.length) verdict = lacking.map((seat) => describeLacking(names[seat], way.handSize - cardCount(counting.handOf(seat)))).join(" ");
  const hideDeck = () => counting.change({ chosen: null });
  let next = active !== null && !lacking.length && count.hands.size > 0 && button(question ? _("Answer") : _("Show melds"), hideDeck, { class: question && "primary" });
  if (use && counting.mayChangeKnocker && !count.allows(count.knocker)) next = button(_("Someone else went out"), () => counting.change({ by: undefined, melds: undefined, chosen: undefined }));
  if (use && play) next = button(_("Use in the round"), () => use(play), { class: "primary" });
  const prompt = state.slip ?? (active === null ? "" : _("Tap %(name)s's cards.", { name: names[active] }));
  const isAsking = question && active === null;
  return [
    h("div", { id: "hands", role: "group", "aria-label": _("Whose cards you are tapping") }, seats.map((seat) => handTab(counting, seat))),
    active !== null && deckView(counting, active),
    h("div", { id: "counted", class: "stack", key: "counted" }, isAsking && question.view, active === null && !lacking.length && resultViews(counting, count, !question)),
    h("div", { class: "typed-hands fields", key: "typed" }, seats.map((seat) => typedHandView(counting, seat))),
    more,
    !isAsking && h("div", { id: "guide", role: "status", key: "guide" }, h("p", { id: "prompt" }, prompt), h("div", { id: "verdict" }, h("p", {}, verdict), next)),
  ];
}

/**
 * @param {CardCounting} counting
 * @param {number} seat
 */
function handTab(counting, seat) {
  const count = cardCount(counting.handOf(seat));
  const progress = h("small", {}, _("%(count)d of %(size)d", { count, size: Math.max(count, counting.sizeOf(seat)) }));
  return button([playerName(counting.names[seat]), " ", progress], () => counting.change({ chosen: seat }), { "aria-pressed": seat === counting.active });
}

/**
 * @param {CardCounting} counting
 * @param {number} active
 */
function deckView(counting, active) {
  const own = counting.handOf(active);
  const taken = allCards(counting.seats.map((seat) => counting.handOf(seat))) ^ own;
  const key = (/** @type {bigint} */ card) =>
    button(cardLabel(card), () => counting.toggle(card), { class: `suit-${faceOf(card).suit}${card & taken ? " taken" : ""}`, "aria-pressed": Boolean(card & own) });
  return h("div", { id: "deck", key: "deck", role: "group", "aria-label": _("The deck") }, DECK_BY_SUIT.map((suit) => h("div", { class: "keys" }, suit.map(key))));
}

/**
 * Only a device with a mouse shows this field.
 * @param {CardCounting} counting
 * @param {number} seat
 */
function typedHandView(counting, seat) {
  const value = counting.state.typed?.[seat] ?? eachCard(counting.handOf(seat)).map(cardLabel).join(" ");
  const label = _("%(name)s's cards, typed", { name: counting.names[seat] });
  return fieldView({ name: `hand${seat}`, label, value, change: (text) => counting.type(seat, text) }, { placeholder: "7h 8h 9h 10s", autocomplete: "off", spellcheck: "false" });
}

/**
 * @param {CardCounting} counting
 * @param {Count} count
 */
function layDownQuestion(counting, count) {
  const isOpen = count.openLayDowns.length > 0;
  const text = _("Which way did %(name)s lay down?", { name: counting.names[count.knocker] });
  const codes = (/** @type {CountedTable} */ table) => count.meldsOn(table).map(cardsCode).sort();
  const choices = (isOpen ? count.openLayDowns : count.layDowns).map((table) => {
    const label = [h("span", {}, count.meldsOn(table).map(pileView)), h("small", {}, describeCountedTable(count, table, counting.names))];
    const isChosen = isOpen ? undefined : String(codes(table)) === String(codes(count.table));
    return button(label, () => counting.change({ melds: codes(table) }), { class: "lay-down", "aria-pressed": isChosen });
  });
  return { text, view: countQuestion(text, choices) };
}

/**
 * @param {CardCounting} counting
 * @param {Count} count
 */
function disagreementQuestion(counting, count) {
  const disagreement = count.openDisagreement;
  if (!disagreement) return undefined;
  const { seat, entered, counted } = disagreement;
  const text = describeDisagreement(count, disagreement, counting.names);
  const answer = (/** @type {"keep" | "use"} */ choice) => () => counting.change({ answers: { ...count.answers, [seat]: answerTo(disagreement, choice) } });
  const choices = [
    button(_("Keep %(entered)s", { entered: describeFigures(entered) }), answer("keep")),
    count.allows(seat) && button(_("Change to %(counted)s", { counted: describeFigures(counted) }), answer("use")),
  ];
  return { text, view: countQuestion(text, choices) };
}

/**
 * @param {string} text
 * @param {Child[]} choices
 */
function countQuestion(text, choices) {
  return h("div", { class: "count-question", key: text }, h("h2", { role: "alert" }, text), choices);
}

/**
 * @param {CardCounting} counting
 * @param {Count} count
 * @param {boolean} isSettled
 */
function resultViews(counting, count, isSettled) {
  if (count.openLayDowns.length) return [];
  const hands = [...count.table].map(([seat, hand]) => countedHandView(counting.names[seat], hand));
  return [...hands, isSettled && count.layDowns.length > 1 && count.table.has(count.knocker) && layDownQuestion(counting, count).view];
}

/**
 * @param {string} name
 * @param {Arrangement} hand
 */
function countedHandView(name, { melds, layOffs, leftover, discard, deadwood }) {
  const line = (/** @type {string} */ label, /** @type {Child[]} */ cards) => h("p", {}, h("small", {}, label), cards);
  return h(
    "section",
    { class: "hand card" },
    h("h2", {}, playerName(name), " ", h("span", {}, _("deadwood %(count)d", { count: deadwood }))),
    melds.length > 0 && line(_("Melds"), melds.map(pileView)),
    layOffs.map(({ cards, onto }) => line(_("Lay off"), [pileView(cards), "→ ", pileView(onto)])),
    leftover > 0n && line(_("Left over"), [pileView(leftover)]),
    discard > 0n && line(_("Best discard"), [pileView(discard)]),
  );
}

/** @param {bigint} cards */
function pileView(cards) {
  const faces = eachCard(cards).sort((one, other) => faceOf(one).rank - faceOf(other).rank).flatMap((card) => {
    const label = cardLabel(card);
    return [h("span", { class: `suit-${faceOf(card).suit}` }, label.slice(0, -1), h("i", {}, label.slice(-1))), " "];
  });
  return h("span", { class: "pile" }, faces);
}
