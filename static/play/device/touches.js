// Guarding against taps and swipes that were not meant.
import { isSecondHalf } from "../../shared/double_taps.js";

/** A key marked `data-repeats` is meant to be tapped twice. */
export function ignoreDoubleTaps() {
  /** @type {import("../../shared/double_taps.js").Tap | undefined} */
  let last;
  const onClick = (/** @type {MouseEvent} */ event) => {
    if (isSecondHalf(event, last)) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    const key = /** @type {Element} */ (event.target).closest("main button:not([data-repeats])");
    last = key && event.detail ? { clientX: event.clientX, clientY: event.clientY, timeStamp: event.timeStamp } : undefined;
  };
  addEventListener("click", onClick, true);
}

/**
 * With no server, a reload would trade the screen for an error page. Before iOS 16 no style stops
 * pulling down to reload, so a downward swipe is cancelled unless something under it can scroll.
 */
export function preventPullToRefresh() {
  let startY = 0;
  addEventListener("touchstart", (event) => (startY = event.touches[0].clientY), { passive: true });
  const onMove = (/** @type {TouchEvent} */ event) => {
    const isZooming = event.touches.length > 1 || (window.visualViewport?.scale ?? 1) > 1.01;
    const isDownward = event.touches[0].clientY > startY;
    if (isDownward && !isZooming && event.cancelable && !event.composedPath().some(canScrollUp)) event.preventDefault();
  };
  addEventListener("touchmove", onMove, { passive: false });
}

/** @param {EventTarget} target */
function canScrollUp(target) {
  if (!(target instanceof HTMLElement)) return false;
  const { overflowY, flexDirection } = getComputedStyle(target);
  if (overflowY !== "auto") return false;
  // A reversed column counts its scrolling from the bottom, in negative numbers.
  const top = flexDirection === "column-reverse" ? target.clientHeight - target.scrollHeight : 0;
  return target.scrollTop > top + 1;
}
