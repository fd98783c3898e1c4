// Small helps for the plain pages. Each page works without them.
import { append, find, findAll, stampLocalTime, write } from "./shared/dom.js";
import { kept } from "./shared/kept.js";

addEventListener("submit", (event) => stampLocalTime(event.target));

// A tap on a known player fills the first empty seat, and a second tap frees it.
function offerKnownPlayers(picker) {
  const seats = findAll("[name^=player_]");
  const seatOf = (name) => seats.find((seat) => seat.value.trim().toLowerCase() === name.toLowerCase());
  const mark = () => {
    for (const chip of picker.children) chip.setAttribute("aria-pressed", Boolean(seatOf(chip.value)));
  };
  picker.addEventListener("click", ({ target }) => {
    const chip = target.closest("button");
    const taken = chip && seatOf(chip.value);
    if (chip) (taken || seatOf("") || seats[seats.length - 1]).value = taken ? "" : chip.value;
    mark();
    nameDealers();
  });
  addEventListener("input", mark);
  picker.hidden = false;
  mark();
}

function nameDealers() {
  findAll("[name^=player_]").forEach((seat, number) => {
    const option = find("[name=first_dealer]").options[number];
    option.dataset.unnamed = option.dataset.unnamed || option.text;
    option.text = seat.value.trim() || option.dataset.unnamed;
  });
}

function watchUpload(form) {
  const { file } = form.elements;
  file.addEventListener("change", () => {
    const tooLarge = file.files[0]?.size > form.dataset.most;
    file.setCustomValidity(tooLarge ? "This file is over 50 MB. The command line takes larger ones." : "");
    file.reportValidity();
  });
  form.addEventListener("submit", () => write(find("[role=status]", form), "Reading the file…"));
}

function markWaitingRounds(game) {
  if (kept(`outbox:${game.dataset.uid}`, []).get().length) {
    append(game, "span", { className: "tag live", textContent: "Unsaved rounds on this phone: open to send" });
  }
}

// Gin leaves no deadwood, so choosing it clears the count that the knock had.
function clearGinCount({ target }) {
  const at = /^(.*)(outcome|by)$/.exec(target.name ?? "")?.[1];
  const value = (name) => target.form.elements[at + name]?.value ?? "";
  if (at !== undefined && value("outcome").endsWith("gin") && value("by")) {
    target.form.elements[`${at}deadwood.${value("by")}`].value = "0";
  }
}

// The clipboard's own interface needs HTTPS.
function offerCopy(button) {
  button.hidden = false;
  button.addEventListener("click", () => {
    getSelection().selectAllChildren(find(`#${button.dataset.copy}`));
    if (document.execCommand("copy")) write(button, "Copied");
  });
}

addEventListener("change", clearGinCount);
findAll("[data-copy]").forEach(offerCopy);
findAll("#known").forEach(offerKnownPlayers);
findAll("[data-most]").forEach(watchUpload);
findAll("[data-uid]").forEach(markWaitingRounds);
addEventListener("input", nameDealers);
nameDealers();
for (const time of findAll("time")) {
  write(time, new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }));
}
find("[aria-invalid]")?.focus();
