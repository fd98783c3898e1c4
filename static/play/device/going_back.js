// The browser's Back, and Esc, close what is open. Each open part has an entry in the browser's history,
// with the same address. An entry's state has its depth, and an order that tells Back from Forward.
import { find } from "../../shared/dom.js";

/** @typedef {(() => void)[]} OpenParts What closes each, the innermost last. */

let shown = { address: "", order: 0 };

/**
 * When a tap closes a dialog, its entry stays in the history, and serves for the next part that opens.
 * @param {number} depth How many parts are open.
 */
export function keepEntriesFor(depth) {
  const nextOrder = (/** @type {number} */ after) => Math.max(Date.now(), after + 1);
  if (!history.state) history.replaceState({ depth: 0, order: nextOrder(shown.order) }, "");
  while (history.state.depth < depth) history.pushState({ depth: history.state.depth + 1, order: nextOrder(history.state.order) }, "");
  shown = { address: location.href, order: history.state.order };
}

/**
 * @param {PopStateEvent} event
 * @param {OpenParts} parts
 * @returns {boolean} whether the address is still the same, so that nothing else is to be done
 */
export function closeOnBack({ state }, parts) {
  if (!state || location.href !== shown.address) return false;
  const closing = parts.slice(state.depth).reverse();
  for (const close of closing) close();
  // An entry whose part was closed by a tap must not cost a press of Back.
  if (!closing.length && state.order < shown.order) history.back();
  return true;
}

/** @param {OpenParts} parts With none, Esc leaves one of the screen's own pages. */
export function closeInnermost(parts) {
  if (parts.length) parts.at(-1)?.();
  else find(".paged .back")?.click();
}

/** A page's own way back leaves no entry behind, so that the browser's Back does not open the page again. */
export function leavePagesWithoutTrace() {
  addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest(".paged a.back[href^='#']");
    if (!link || event.defaultPrevented) return;
    event.preventDefault();
    location.replace(String(link.getAttribute("href")));
  });
}
