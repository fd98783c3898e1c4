// With no server to choose it, the language is the one set on this phone, or else the browser's.
import { keepCatalogue, useKeptCatalogue } from "../shared/catalogue.js";
import { find } from "../shared/dom.js";
import { language, useSamples } from "../shared/i18n.js";
import { load, store } from "../shared/storage.js";
import { languagesOnOffer } from "../play/pages/settings_page.js";

export async function useLanguage() {
  const codes = Object.keys(languagesOnOffer());
  const base = (/** @type {string} */ tag) => tag.split(/[-_]/)[0];
  const code = [load("language"), ...navigator.languages.map(base)].find((wanted) => codes.includes(wanted)) ?? "en";
  // The browser's region decides how dates and numbers are written.
  const lang = navigator.languages.find((tag) => base(tag) === base(code)) ?? code.replace("_", "-");
  await keepCatalogue({ lang, dataset: code === "en" ? {} : { catalogue: `${find("#screen").dataset.release}/words/${code}.json` } });
  useKeptCatalogue();
  find("link[rel=manifest]").setAttribute("href", code === "en" ? "manifest.json" : `manifest-${code}.json`);
  const one = (1).toLocaleString(language(), { minimumFractionDigits: 2 });
  useSamples({ number: (10n ** 18n).toLocaleString(language()), money: one, point: one[1] });
}

/** @param {string} code */
export function chooseLanguage(code) {
  store("language", code);
  return useLanguage();
}
