// Getting games off the phone as a file.
import { append } from "../../shared/dom.js";
import { _ } from "../../shared/i18n.js";
import { store } from "../../shared/storage.js";
import { gameFile, gameJson, replacedBy } from "../storage/game_file.js";
import { allHeld, currentGame, hasUnsaved } from "../storage/held_games.js";
import { thisLink } from "../storage/links.js";
import { withEarlierRounds } from "../storage/long_games.js";
import { place } from "./navigation.js";
import { tell } from "./news.js";

/**
 * Downloads the open game, and this link's other games with something unsaved. If the link no longer works it
 * downloads all, since this phone may have the only copy.
 */
export function download() {
  const { group } = thisLink;
  const isWanted = (/** @type {HeldGame} */ held) => held.group === group?.tag && (hasUnsaved(held) || group.gone);
  const wanted = allHeld().filter((held) => isWanted(held) || held.saved.uid === place.uid);
  const games = wanted.map((held) => {
    const saved = withEarlierRounds(held.saved) ?? held.saved;
    return gameJson(currentGame({ ...held, saved }), saved.rounds, replacedBy(held.waiting));
  });
  handOver(gameFile(games)).then((outcome) => outcome === "done" && store("downloadedAt", Date.now()));
  if (!wanted.every(({ saved }) => withEarlierRounds(saved))) {
    tell(_("This phone has not fetched the game's earliest rounds yet, so the file lacks them."));
  }
}

/**
 * @param {File} file
 * @returns {Promise<"done" | "cancelled" | "needs a tap">} It waits for nothing, since a share sheet opens only within moments of a tap.
 */
export async function handOver(file) {
  // An app on an iPhone's home screen would open a download in place, and it has no Back.
  if ("standalone" in navigator && navigator.standalone && navigator.canShare?.({ files: [file] })) {
    return navigator.share({ files: [file] }).then(
      () => "done",
      (error) => (error.name === "AbortError" ? "cancelled" : "needs a tap"),
    );
  }
  const attributes = { href: URL.createObjectURL(file), download: file.name };
  const link = /** @type {HTMLElement} */ (append(document.body, "a", attributes));
  link.click();
  link.remove();
  return "done";
}
