// A part of a page that a Flask template has written, such as the rules in words.
import { fetchText } from "../../shared/fetching.js";
import { pageState } from "../actions/navigation.js";
import { syncNow } from "../sync/turns.js";
import { h } from "./element.js";

/**
 * @param {string} address
 * @param {string} selector
 * @returns {View | null | undefined} nothing while it loads, and null if it cannot be had
 */
export function fetchedPart(address, selector) {
  const fetched = pageState(address, () => {
    const state = { page: /** @type {Document | undefined} */ (undefined) };
    fetchText(address).then(({ text }) => {
      state.page = new DOMParser().parseFromString(text, "text/html");
      syncNow();
    });
    return state;
  });
  const part = fetched.page?.querySelector(selector);
  return part && viewOf(part);
}

/**
 * @param {Element} element
 * @returns {View}
 */
function viewOf(element) {
  const props = Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));
  return h(element.localName, props, [...element.childNodes].map((node) => (node instanceof Element ? viewOf(node) : node.textContent)));
}
