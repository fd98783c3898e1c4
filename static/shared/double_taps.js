// The second half of a double tap must not press what has just appeared under the finger.

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PX = 18;

/** @typedef {Pick<MouseEvent, "clientX" | "clientY" | "timeStamp">} Tap */

/**
 * @param {MouseEvent} click
 * @param {Tap | undefined} before
 */
export function isSecondHalf(click, before) {
  // A click from a keyboard or a screen reader has no detail.
  if (!before || !click.detail) return false;
  const distance = Math.hypot(click.clientX - before.clientX, click.clientY - before.clientY);
  return click.timeStamp - before.timeStamp < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PX;
}
