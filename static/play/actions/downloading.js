// Getting games off the phone as a file.
import { append } from "../../shared/dom.js";
import { _ } from "../../shared/i18n.js";
import { store } from "../../shared/storage.js";
import { gameFile, gameJson } from "../storage/game_file.js";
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
  // `unsaved` tells an import that the server may have filed these rounds under another game.
  const games = wanted.map((held) => ({ ...gameJson(currentGame({ ...held, saved: withEarlierRounds(held.saved) ?? held.saved })), unsaved: {} }));
  handOver(gameFile("gin-rummy-download", games)).then((outcome) => outcome !== "cancelled" && store("downloadedAt", Date.now()));
  if (!wanted.every(({ saved }) => withEarlierRounds(saved))) {
    tell(_("This phone has not fetched the game's earliest rounds yet, so the file lacks them."));
  }
}

/**
 * Opens the share sheet if it takes the file, and otherwise downloads it.
 * @param {File} file
 * @param {boolean} [mayBeLate] A share sheet opens only within moments of a tap, and making the file may have taken longer.
 * @returns {Promise<"shared" | "downloaded" | "cancelled" | "needs a tap">}
 */
export async function handOver(file, mayBeLate = false) {
  if (navigator.canShare?.({ files: [file] })) {
    const isLate = mayBeLate && !navigator.userActivation?.isActive;
    try {
      await navigator.share({ files: [file] });
      return "shared";
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return "cancelled";
      if (isLate) return "needs a tap";
    }
  }
  const attributes = { href: URL.createObjectURL(file), download: file.name };
  const link = /** @type {HTMLElement} */ (append(document.body, "a", attributes));
  link.click();
  link.remove();
  return "downloaded";
}
