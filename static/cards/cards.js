// The deck writes into the typed fields, and the server counts what they hold.
import { find, findAll, write } from "../shared/dom.js";
import { parsePage } from "../shared/polling.js";

const form = find("#count");
const tabs = findAll("#hands button");
const fieldOf = (tab) => form.elements[`hand${tab.value}`];
const asked = new URLSearchParams(location.search);
// Someone who has already said how the knocker went out comes to count the other hand.
let active = tabs.find((tab) => tab.value !== asked.get("by") && !fieldOf(tab).value) || tabs[0];
let chosenMelds = asked.has("melds") ? { melds: asked.get("melds"), of: asked.get("of") ?? "" } : {};
let latest, unreachable;

function cardsIn(tab) {
  const plain = fieldOf(tab).value.toUpperCase().replace(/10/g, "T");
  return plain.replace(/[♠♥♦♣]/g, (suit) => "SHDC"["♠♥♦♣".indexOf(suit)]).match(/[A2-9TJQK][SHDC]/g) || [];
}

function drawDeck() {
  for (const tab of tabs) {
    tab.setAttribute("aria-pressed", tab === active);
    write(find("small", tab), `${cardsIn(tab).length} of ${form.dataset.size} cards`);
  }
  for (const card of findAll("#deck button")) {
    const holder = tabs.find((tab) => cardsIn(tab).includes(card.value));
    card.setAttribute("aria-pressed", holder === active);
    card.classList.toggle("taken", Boolean(holder) && holder !== active);
  }
}

async function count() {
  drawDeck();
  const query = new URLSearchParams([...new FormData(form), ...Object.entries(chosenMelds)]);
  history.replaceState(null, "", `?${query}`);
  // The old counts must not be carried into the round while the new ones are on their way.
  find("#verdict .button")?.remove();
  const mine = (latest = fetch(`?${query}&live=1`).then((reply) => (reply.ok ? reply.text() : "")).catch(() => ""));
  const html = await mine;
  if (mine !== latest) return;
  unreachable = !html;
  if (!html) return write(find("#verdict p"), "Counting cards needs the server, which cannot be reached.");
  const fresh = parsePage(html);
  for (const part of ["#result", "#verdict div"]) find(part).replaceWith(find(part, fresh));
}

function toggle(card) {
  const holder = tabs.find((tab) => cardsIn(tab).includes(card.value));
  if (holder && holder !== active) {
    return write(find("#verdict p"), `${card.textContent} is already in ${holder.dataset.whose}.`);
  }
  const held = cardsIn(active);
  fieldOf(active).value = (holder ? held.filter((code) => code !== card.value) : [...held, card.value]).join(" ");
  count();
}

addEventListener("click", (event) => {
  const button = event.target.closest("button");
  // The browser still has the game page, which the server cannot give now.
  if (unreachable && event.target.closest(".back")) {
    event.preventDefault();
    history.back();
  }
  if (button?.closest("#deck")) toggle(button);
  if (tabs.includes(button)) {
    active = button;
    drawDeck();
  }
  if (button?.name === "melds") {
    event.preventDefault();
    chosenMelds = { melds: button.value, of: button.form.elements.of.value };
    count();
  }
});
addEventListener("input", count);
for (const part of findAll("#hands, #deck")) part.hidden = false;
if (tabs.some((tab) => fieldOf(tab).value)) count();
else drawDeck();
