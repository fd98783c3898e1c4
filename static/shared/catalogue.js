// The words that scripts use, kept on the phone so that the play screen has them with no server.
//
// The server chooses the language. Each page's <html> names the locale in `lang`, and the address of
// its words in `data-catalogue`. That address changes with each release, and English has none.
import { fetchText, parsedJson } from "./fetching.js";
import { useCatalogue } from "./i18n.js";
import { load, store } from "./storage.js";

/** @returns {(import("./i18n.js").Catalogue & {address?: string}) | null} */
export function keptCatalogue() {
  return load("catalogue");
}

export function useKeptCatalogue() {
  const kept = keptCatalogue();
  if (kept) useCatalogue(kept);
}

/**
 * Keeps the catalogue that a page names. If it cannot be fetched, the one kept before stays.
 * @param {{lang: string, dataset: DOMStringMap}} page The <html> of a page that has just come from the server.
 */
export async function keepCatalogue({ lang: language, dataset: { catalogue: address } }) {
  const kept = keptCatalogue();
  const hasTexts = kept && kept.address === address;
  if (hasTexts && kept.language === language) return;
  let texts = hasTexts ? kept.texts : {};
  if (address && !hasTexts) {
    const { status, text } = await fetchText(address);
    texts = status === 200 && parsedJson(text);
  }
  if (texts) store("catalogue", { language, address, texts });
}
