// Send result. Any button with a `Card` in `data-send` sends it, by the phone's share sheet if there is one.
import { append, find, findAll, write } from "../shared/dom.js";
import { drawPicture } from "./picture.js";

/** @typedef {{title: string, advice: string, save: string, copy: string, copied: string, close: string}} Labels */

const FILE_NAME = "gin-rummy.png";

/** @param {HTMLElement} button */
async function sendResult(button) {
  const card = JSON.parse(String(button.dataset.send));
  const picture = drawPicture(card);
  const bytes = Uint8Array.from(atob(picture.split(",")[1]), (character) => character.charCodeAt(0));
  // On an iPhone, some apps drop the picture if text comes with it.
  const shared = { files: [new File([bytes], FILE_NAME, { type: "image/png" })] };
  try {
    if (navigator.canShare?.(shared)) return await navigator.share(shared);
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return undefined;
  }
  return showToSave(picture, card.sentence, JSON.parse(find("[data-send-labels]").dataset.sendLabels), button);
}

/**
 * Plain HTTP has neither a share sheet nor the clipboard's own interface.
 * @param {string} picture
 * @param {string} sentence
 * @param {Labels} labels
 * @param {HTMLElement} opener
 */
function showToSave(picture, sentence, labels, opener) {
  const behind = findAll("body > *");
  const dialog = append(document.body, "div", { className: "sending", tabIndex: -1 });
  dialog.setAttribute("role", "dialog");
  dialog.setAttribute("aria-label", labels.title);
  append(dialog, "img", { src: picture, alt: sentence });
  const text = append(dialog, "p", { className: "sentence", textContent: sentence });
  append(dialog, "p", { className: "soft", textContent: labels.advice });
  const actions = append(dialog, "div", {});
  append(actions, "a", { className: "button", href: picture, download: FILE_NAME, textContent: labels.save });
  const copy = append(actions, "button", { textContent: labels.copy });
  copy.onclick = () => {
    getSelection()?.selectAllChildren(text);
    if (document.execCommand("copy")) write(copy, labels.copied);
  };
  const close = () => {
    dialog.remove();
    for (const part of behind) part.inert = false;
    opener.focus();
  };
  append(actions, "button", { className: "primary", textContent: labels.close, onclick: close });
  dialog.onkeydown = (event) => {
    // The play screen's shortcuts must not act behind this.
    event.stopPropagation();
    if (event.key === "Escape") close();
  };
  for (const part of behind) part.inert = true;
  dialog.focus();
}

addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-send]");
  if (button instanceof HTMLElement) sendResult(button);
});
for (const button of findAll("[data-send]")) button.hidden = false;
