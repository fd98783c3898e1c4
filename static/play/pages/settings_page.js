// This phone's own choices: its keys, its text size, whether it stays awake, and its language.
import { find } from "../../shared/dom.js";
import { _, language } from "../../shared/i18n.js";
import { canStayAwake } from "../../shared/staying_awake.js";
import { TEXT_SIZES, chooseTextSize, textSize } from "../../shared/text_size.js";
import { edition } from "../actions/edition.js";
import { prefers, setPreferences } from "../storage/preferences.js";
import { button, h } from "../views/element.js";
import { wayBack } from "../views/page_links.js";
import { pageFrame } from "./page_parts.js";

export function settingsPage() {
  const sizeNames = [_("Normal text"), _("Large text"), _("Larger text"), _("Largest text")];
  const sizes = TEXT_SIZES.map((size, index) => button("A", () => chooseTextSize(size), { value: size, "aria-label": sizeNames[index], "aria-pressed": size === textSize() }));
  const languages = Object.entries(languagesOnOffer()).map(([code, name]) =>
    button(name, () => edition.chooseLanguage(code), { lang: code, translate: "no", "aria-pressed": language().split("-")[0] === code }),
  );
  const awake = button(h("b", {}, _("Keep the screen awake")), () => setPreferences({ sleeps: !prefers("sleeps") }), { class: "switch", role: "switch", "aria-checked": !prefers("sleeps") });
  return pageFrame({ title: _("Settings"), back: wayBack() }, [
    h("fieldset", {}, h("legend", {}, _("Entering a round")), h("div", { class: "offers" }, keyChoices())),
    h("fieldset", { class: "text-sizes" }, h("legend", {}, _("Text size")), h("div", {}, sizes)),
    canStayAwake() && h("div", { class: "disclosures" }, awake),
    h("fieldset", { class: "languages" }, h("legend", {}, _("Language")), h("div", {}, languages)),
  ]);
}

/** @returns {Record<string, string>} each language's own name, by its code */
export function languagesOnOffer() {
  return JSON.parse(find("#screen").dataset.languages);
}

function keyChoices() {
  const chosen = /** @type {const} */ (["pointsOnly", "bigKeys"]).find(prefers) ?? "usual";
  const choices = [
    ["usual", _("The usual keys"), _("Each player has a keypad. It takes the fewest taps.")],
    ["bigKeys", _("Big keys"), _("One question at a time.")],
    ["pointsOnly", _("Points only"), _("You do the sum, and enter who scored how much.")],
  ];
  return choices.map(([name, title, about]) => {
    const choose = () => setPreferences({ bigKeys: name === "bigKeys", pointsOnly: name === "pointsOnly" });
    return button([h("b", {}, title), " ", h("small", {}, about)], choose, { "aria-pressed": name === chosen });
  });
}
