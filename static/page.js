// Small helps for the plain pages. Each page works without them.
import { keepCatalogue } from "./shared/catalogue.js";
import { find, findAll, stampLocalTime, write } from "./shared/dom.js";
import { withListFilter } from "./shared/list_address.js";
import { chooseTextSize, textSize } from "./shared/text_size.js";

addEventListener("submit", (event) => stampLocalTime(/** @type {HTMLFormElement} */ (event.target)));

/** @param {HTMLElement} sizes */
function offerTextSizes(sizes) {
  const buttons = findAll("button", sizes);
  const mark = () => {
    for (const button of buttons) button.setAttribute("aria-pressed", Number(button.value) === textSize());
  };
  for (const button of buttons) {
    button.addEventListener("click", () => {
      // Everything above the button changes height, so the page scrolls to keep the button under the finger.
      const before = button.getBoundingClientRect().top;
      chooseTextSize(Number(button.value));
      scrollBy(0, button.getBoundingClientRect().top - before);
      mark();
    });
  }
  addEventListener("pageshow", mark);
  mark();
  sizes.hidden = false;
}

/** An app on an iPhone's home screen has no Back button, so files and scoreboards open outside it. */
function openApartFromHomeScreenApp() {
  if (!("standalone" in navigator && navigator.standalone)) return;
  for (const link of findAll("a[data-new-window]")) link.target = "_blank";
}

/**
 * A second tap would cancel the first response. After Replace the link, only that response has the new link.
 * @param {HTMLFormElement} form
 */
function sendOnlyOnce(form) {
  const button = find("button", form);
  form.addEventListener("submit", () => (button.disabled = true));
  addEventListener("pageshow", () => (button.disabled = false));
}

/** @param {HTMLButtonElement} button */
function offerGoingBack(button) {
  button.hidden = history.length < 2;
  button.addEventListener("click", () => history.back());
}

/**
 * This uses the older copy command, because the Clipboard API needs HTTPS.
 * @param {HTMLButtonElement} button
 */
function offerCopy(button) {
  button.hidden = false;
  button.addEventListener("click", () => {
    getSelection()?.selectAllChildren(find(`#${button.dataset.copy}`));
    if (document.execCommand("copy")) write(button, button.dataset.copied ?? "");
  });
}

// Fetch the catalogue now, so that the play screen opens in this language without waiting.
keepCatalogue(document.documentElement);

// The browser keeps the root's redirect, which after Replace the link would lead to the old one.
if (find("#join")) fetch("/", { cache: "reload" }).catch(() => {});

findAll(".text-sizes").forEach(offerTextSizes);
openApartFromHomeScreenApp();
findAll("form[data-once]").forEach(sendOnlyOnce);
findAll("[data-go-back]").forEach(offerGoingBack);
for (const link of findAll("a.back")) link.href = withListFilter(link.getAttribute("href"));
findAll("[data-copy]").forEach(offerCopy);
for (const time of findAll("time")) {
  write(time, new Date(time.dateTime).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" }));
}
find("[aria-invalid]")?.focus();
