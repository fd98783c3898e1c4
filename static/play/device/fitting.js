// Making room for the last round, which is the only way to check what was entered.
import { find, findAll } from "../../shared/dom.js";

/** The ways to save room, in the order in which they are tried. views/tight.css defines each. */
const SAVINGS = ["board", "keys", "notes", "rounds", "all"];

let fittedSituation = "";

/**
 * Between rounds, it makes the other parts smaller until the last round shows whole. While one is
 * entered they stay as they were, so that no key moves under the finger.
 * @param {HTMLElement} screen
 */
export function makeRoomForLastRound(screen) {
  const situation = [innerWidth, innerHeight, document.documentElement.style.fontSize, find(".frame", screen).textContent].join();
  if (situation === fittedSituation) return;
  fittedSituation = situation;
  const sheet = find("#sheet", screen);
  const row = findAll(".at-rest #sheet .round", screen).pop();
  let savings = find(".at-rest", screen) || !sheet ? 0 : (screen.dataset.tight ?? "").split(" ").filter(Boolean).length;
  // Trying out sizes would scroll the list, under the eyes of whoever is reading it.
  const scrolled = sheet?.scrollTop;
  sheet?.style.removeProperty("min-height");
  for (; savings <= SAVINGS.length; savings++) {
    screen.dataset.tight = SAVINGS.slice(0, savings).join(" ");
    if (row) sheet.style.minHeight = `${Math.ceil(row.closest(".rounds").getBoundingClientRect().bottom - row.getBoundingClientRect().top)}px`;
    if (screen.scrollHeight <= screen.clientHeight) break;
  }
  if (sheet) sheet.scrollTop = scrolled;
}
