// Shrinking names and figures until they fit.
import { findAll } from "../../shared/dom.js";

const SMALLEST_FONT_PX = 11;

/** @type {WeakMap<Element, string>} */
const fittedTo = new WeakMap();

/**
 * Shrinks each element of the class `fit` until its longest word or figure fits unbroken.
 * @param {Element} root
 */
export function fitWords(root) {
  const setting = [innerWidth, innerHeight, document.documentElement.style.fontSize, root.getAttribute("data-tight")].join();
  const situationOf = (/** @type {HTMLElement} */ element) => `${element.textContent} ${setting}`;
  const changed = findAll(".fit", root).filter((element) => fittedTo.get(element) !== situationOf(element));
  // All are measured together, so that the browser lays out the page once.
  for (const element of changed) element.removeAttribute("style");
  const sizes = changed.map(fittingSize);
  changed.forEach((element, index) => {
    fittedTo.set(element, situationOf(element));
    if (sizes[index]) Object.assign(element.style, { fontSize: `${sizes[index]}px`, overflowWrap: "anywhere" });
  });
}

/**
 * @param {HTMLElement} element
 * @returns {number | undefined} the font size in pixels, or nothing if the text fits as it is
 */
function fittingSize(element) {
  const { clientWidth, scrollWidth } = element;
  if (scrollWidth <= clientWidth) return undefined;
  const fitting = (parseFloat(getComputedStyle(element).fontSize) * (clientWidth - 1)) / scrollWidth;
  return Math.max(Math.floor(fitting), SMALLEST_FONT_PX);
}
