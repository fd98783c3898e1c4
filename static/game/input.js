// Taps and keystrokes.
import { find, findAll } from "../shared/dom.js";

// The panel changes under the finger, so the second half of a double tap would press whatever
// has just appeared there. Digits and the eraser are meant to be tapped twice.
export function ignoreDoubleTaps() {
  let last;
  addEventListener("click", (event) => {
    const near = last && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < 18;
    // A click from a keyboard or a screen reader has no detail.
    if (event.detail && near && event.timeStamp - last.timeStamp < 450) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      const key = event.target.closest("main button");
      last = event.detail && key && !["digit", "erase"].includes(key.name) && event;
    }
  }, true);
}

export function listenToKeyboard() {
  let aim = 0;
  // A clicked key takes no focus, so that Enter means Save and not that key again.
  addEventListener("mousedown", (event) => event.target.closest("#panel") && event.preventDefault());
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter" && (event.repeat || event.target.closest("a, button, summary"))) return;
    const shown = (selector, root) => findAll(selector, root).filter((part) => part.offsetParent);
    const pads = shown(".pads > div");
    aim = { ArrowLeft: 0, ArrowRight: 1 }[event.key] ?? aim;
    const pad = pads[aim] || pads[0];
    for (const each of pads) each.classList.toggle("aimed", each === pad);
    const pressed = event.key.toLowerCase();
    const keys = shown("button", event.key.length === 1 && pad ? pad : find("#panel"));
    const key = keys.find((button) => (button.dataset.key || button.textContent) === pressed);
    if (key) {
      event.preventDefault();
      key.click();
    }
  });
}
