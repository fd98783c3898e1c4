// Telling a second tap that was meant from one that was not.

/** A shaking finger touches twice within this time. */
export const BOUNCE_MS = 110;
/** The second half of a double tap comes within this time, and lands on what has just appeared. */
export const DOUBLE_TAP_MS = 250;
const SAME_PLACE_PX = 18;
const SHOWN_AS_IGNORED_MS = 400;

/**
 * @param {MouseEvent} click
 * @param {MouseEvent | undefined} before
 * @param {number} withinMs
 */
export function isSecondHalf(click, before, withinMs) {
  // A click from a keyboard or a screen reader has no detail.
  if (!before || !click.detail) return false;
  const distance = Math.hypot(click.clientX - before.clientX, click.clientY - before.clientY);
  return click.timeStamp - before.timeStamp < withinMs && distance < SAME_PLACE_PX;
}

/** @param {Element | null} key */
export function showAsIgnored(key) {
  key?.toggleAttribute("data-ignored", true);
  setTimeout(() => key?.removeAttribute("data-ignored"), SHOWN_AS_IGNORED_MS);
}
