// Guarding against taps and swipes that were not meant, and keeping those that were.
import { BOUNCE_MS, DOUBLE_TAP_MS, isSecondHalf, showAsIgnored } from "../../shared/double_taps.js";

// Undo, Delete and their like change the score by one tap, so they wait longer than the keys.
const BEFORE_A_BUTTON_MS = 450;
// The No winner button appears where Save was, so a slow second tap on Save would enter a round.
const AFTER_SAVE_MS = 900;
const LONGEST_SLIDE_PX = 36;

/** A key marked `data-repeats` is meant to be tapped twice. */
export function ignoreDoubleTaps() {
  /** @type {{click: MouseEvent, repeats: boolean, wasSave: boolean} | undefined} */
  let last;
  const onClick = (/** @type {MouseEvent} */ event) => {
    const key = /** @type {Element} */ (event.target).closest("a, button");
    let wait = key?.closest(".keys") ? DOUBLE_TAP_MS : BEFORE_A_BUTTON_MS;
    if (last?.repeats) wait = BOUNCE_MS;
    if (last?.wasSave && key?.hasAttribute("data-saves")) wait = AFTER_SAVE_MS;
    if (isSecondHalf(event, last?.click, wait)) {
      event.preventDefault();
      event.stopPropagation();
      showAsIgnored(key);
    } else if (key?.matches("main button") && event.detail) {
      last = { click: event, repeats: key.hasAttribute("data-repeats"), wasSave: key.matches(".primary") };
    } else {
      last = undefined;
    }
  };
  addEventListener("click", onClick, true);
}

/** A browser drops a tap that slides a little. This makes such a tap press the key on which it began. */
export function acceptSlidingTaps() {
  /** @type {{key: Element, touch: Touch, top: number, hasMoved: boolean} | undefined} */
  let start;
  const onStart = (/** @type {TouchEvent} */ { target, touches }) => {
    const key = touches.length === 1 && /** @type {Element} */ (target).closest("#panel button:enabled");
    start = key ? { key, touch: touches[0], top: key.getBoundingClientRect().top, hasMoved: false } : undefined;
  };
  const onEnd = (/** @type {TouchEvent} */ event) => {
    if (!start?.hasMoved) return;
    const { key, touch: { clientX, clientY }, top } = start;
    const [end] = event.changedTouches;
    const hasScrolled = Math.abs(key.getBoundingClientRect().top - top) > 2;
    if (hasScrolled) return;
    if (event.cancelable) event.preventDefault();
    if (Math.hypot(end.clientX - clientX, end.clientY - clientY) > LONGEST_SLIDE_PX) showAsIgnored(key);
    else key.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX, clientY }));
  };
  addEventListener("touchstart", onStart, { passive: true });
  addEventListener("touchmove", () => start && (start.hasMoved = true), { passive: true });
  addEventListener("touchend", onEnd);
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
