// Small helpers for the page. Text goes in as text, never as HTML.

/**
 * The first match, which the caller knows to exist and to be of the right kind.
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {any}
 */
export function find(selector, root = document) {
  return root.querySelector(selector);
}

/**
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {any[]}
 */
export function findAll(selector, root = document) {
  return [...root.querySelectorAll(selector)];
}

/**
 * Writes only if the text differs, so that a screen reader does not repeat it.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {object} properties
 */
export function append(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

/** This phone's date and time, as in 2026-03-14T20:15:00. A game belongs to its players' evening. */
export function localTime(now = new Date()) {
  return new Date(now.getTime() - now.getTimezoneOffset() * 60000).toISOString().slice(0, 19);
}

/** @param {HTMLFormElement} form */
export function stampLocalTime(form) {
  const field = form.elements.namedItem("now");
  if (field instanceof HTMLInputElement) field.value = localTime();
}
