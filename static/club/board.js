// The board for a TV follows its night, turns its own pages, and keeps the screen on where it can.
import { findAll } from "../shared/dom.js";
import { stayAwakeWhile } from "../shared/staying_awake.js";
import { followNight } from "./following.js";

const PAGE_MS = 8000;

let turns = 0;

function showPages() {
  for (const pane of findAll(".night-board section")) {
    const items = findAll("li, tbody tr", pane);
    const pages = pagesOf(pane, items);
    const shown = turns % pages.length;
    for (const item of items) item.hidden = !pages[shown].includes(item);
    pane.dataset.page = pages.length > 1 ? `${shown + 1} / ${pages.length}` : "";
  }
}

/**
 * Splits the items into pages that fit the pane. Each is measured, since a long name may wrap.
 * @param {HTMLElement} pane
 * @param {HTMLElement[]} items
 */
function pagesOf(pane, items) {
  const pages = [];
  let rest = items;
  do {
    for (const item of items) item.hidden = !rest.includes(item);
    const bottom = pane.getBoundingClientRect().bottom - parseFloat(getComputedStyle(pane).paddingBottom) + 1;
    const fitting = Math.max(1, rest.filter((item) => item.getBoundingClientRect().bottom <= bottom).length);
    pages.push(rest.slice(0, fitting));
    rest = rest.slice(fitting);
  } while (rest.length);
  return pages;
}

function turnPages() {
  turns += 1;
  showPages();
}

followNight(showPages);
showPages();
setInterval(turnPages, PAGE_MS);
addEventListener("resize", showPages);
stayAwakeWhile(true);
