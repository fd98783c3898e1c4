// Small helpers for the page. Text goes in as text, never as HTML.

export const find = (selector, root = document) => root.querySelector(selector);
export const findAll = (selector, root = document) => [...root.querySelectorAll(selector)];

// Writing only what differs keeps a screen reader from repeating itself.
export function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

export function append(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// A game belongs to the players' evening, wherever the server is.
export function stampLocalTime(form) {
  const now = new Date();
  const local = new Date(now - now.getTimezoneOffset() * 60000);
  if (form.elements.now) form.elements.now.value = local.toISOString().slice(0, 16);
}
