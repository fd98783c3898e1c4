// Count cards leads from one hand to the next, then folds the deck away for a question or the result.
import { keepCatalogue, useKeptCatalogue } from "../shared/catalogue.js";
import { find, findAll, write } from "../shared/dom.js";
import { DOUBLE_TAP_MS, isSecondHalf, showAsIgnored } from "../shared/double_taps.js";
import { _ } from "../shared/i18n.js";
import { nextHand, readHands } from "./hand_tabs.js";
import { adopt, count } from "./live_count.js";

// With very large text, a guide that stayed in view would cover the cards.
const MAX_GUIDE_SHARE = 0.35;

const hands = readHands();
/** The hand that the deck fills. With none, the deck is folded away. */
let active = nextHand(hands);
/** @type {MouseEvent | undefined} */
let lastTap;

function render() {
  for (const hand of hands) {
    hand.tab.setAttribute("aria-pressed", String(hand === active));
    const size = Math.max(hand.size, hand.cards.length);
    write(find("small", hand.tab), _("%(count)d of %(size)d", { count: hand.cards.length, size }));
  }
  for (const card of findAll("#deck button")) {
    const holder = holderOf(card);
    card.setAttribute("aria-pressed", String(Boolean(holder) && holder === active));
    card.classList.toggle("taken", Boolean(holder) && holder !== active);
  }
  find("#deck").hidden = !active;
  document.body.classList.toggle("tapping", Boolean(active));
  write(find("#prompt"), active ? _("Tap %(name)s's cards.", { name: active.player }) : "");
  const guide = find("#guide");
  guide.classList.toggle("in-view", guide.offsetHeight < MAX_GUIDE_SHARE * innerHeight);
}

async function recount() {
  render();
  if (!(await count())) return;
  render();
  const isTyping = document.activeElement instanceof HTMLInputElement;
  if (!active && !isTyping) showResult();
}

function showResult() {
  scrollTo(0, 0);
  find(".question.open h2")?.focus({ preventScroll: true });
}

/** @param {HTMLButtonElement} card */
function holderOf(card) {
  return hands.find((hand) => hand.cards.includes(card.value));
}

/** @param {HTMLButtonElement} card */
function toggle(card) {
  if (!active) return;
  const holder = holderOf(card);
  if (holder && holder !== active) {
    const values = { card: card.textContent ?? "", name: holder.player };
    write(find("#prompt"), _("%(card)s is already in %(name)s's hand.", values));
  } else if (holder) {
    active.cards = active.cards.filter((code) => code !== card.value);
    recount();
  } else if (active.cards.length >= active.maxSize) {
    write(find("#prompt"), _("%(name)s's hand is full. Tap one of its cards to take it out.", { name: active.player }));
  } else {
    active.cards = [...active.cards, card.value];
    if (active.cards.length === active.size) active = nextHand(hands);
    recount();
  }
}

/**
 * @param {HTMLButtonElement} button
 * @param {HTMLFormElement} question
 */
function answer(button, question) {
  const address = adopt(question, button);
  // The order and sizes of the hands depend on who went out, so the page is loaded again.
  if (hands.length === 0 || button.name === "by") location.replace(address);
  else recount();
}

/** @param {MouseEvent} click */
function press(click) {
  const button = /** @type {Element} */ (click.target).closest("button");
  if (isSecondHalf(click, lastTap, DOUBLE_TAP_MS)) {
    showAsIgnored(button);
    return click.preventDefault();
  }
  lastTap = click;
  if (!button) return;
  click.preventDefault();
  if (button.closest("#deck")) return toggle(button);
  if (button.form) return answer(button, button.form);
  if (button.matches(".retry")) return recount();
  active = hands.find((hand) => hand.tab === button);
  render();
  if (!active) showResult();
}

function followTyping() {
  active = nextHand(hands);
  recount();
}

function startCounting() {
  useKeptCatalogue();
  addEventListener("click", press);
  if (hands.length > 0) {
    find("#hands").hidden = false;
    find("#count").addEventListener("input", followTyping);
    adopt(find("#count"));
    if (hands.some((hand) => hand.field.value)) recount();
    else render();
  }
}

for (const link of findAll("[data-with-script]")) link.href = link.dataset.withScript;
keepCatalogue(document.documentElement).then(startCounting);
