// What waits on this phone, in words.
import { _, ngettext } from "../../shared/i18n.js";
import { changesBetween } from "../storage/changes.js";
import { currentGame, isStorageFailing, waitingBinMoves } from "../storage/held_games.js";
import { serverStatus } from "../sync/status.js";
import { isSavingLate } from "../sync/turns.js";
import { h } from "./element.js";

/** @param {HeldGame[]} unsaved */
export function unsavedLine(unsaved) {
  // On plain HTTP the server is a computer at home, so the message can name it.
  const offline = location.protocol === "http:" ? _("No connection. Is the computer on?") : _("No connection.");
  const trouble = serverStatus.connection === "offline" ? offline : serverStatus.failure;
  const isLate = trouble || isSavingLate();
  const waiting = isLate ? describeUnsaved(unsaved) : "";
  const text = [trouble, waiting || (trouble && _("You can go on scoring."))].join(" ").trim();
  return text && h("p", { id: "unsaved", key: "unsaved" }, text);
}

/** @param {HeldGame[]} unsaved */
export function describeUnsaved(unsaved) {
  const games = unsaved.filter(({ saved }) => saved.revision === null).length;
  const what = listUnsaved(unsaved, games > 0 && ngettext("%(num)s new game", "%(num)s new games", games), waitingBinMoves().length);
  return what && (isStorageFailing() ? _("Not saved yet: %(what)s.", { what }) : _("Kept on this phone: %(what)s.", { what }));
}

/**
 * Returns a text such as “1 new game, 3 rounds”.
 * @param {HeldGame[]} unsaved
 * @param {string | false} games The words for the games among them that the server lacks.
 * @param {number} [furtherChanges]
 */
export function listUnsaved(unsaved, games, furtherChanges = 0) {
  const changes = unsaved.flatMap((held) => changesBetween(held.saved, currentGame(held)));
  const rounds = changes.filter((change) => change.new.round && !change.old.round).length;
  // A first round sets the game's date, which is not counted as a separate change.
  const dates = rounds && changes.filter((change) => Object.keys(change.new).join() === "date").length;
  const removed = changes.filter((change) => change.old.round && !change.new.round).length;
  const others = changes.length - rounds - removed - dates + furtherChanges;
  const parts = [
    games,
    rounds > 0 && ngettext("%(num)s round", "%(num)s rounds", rounds),
    removed > 0 && ngettext("%(num)s round removed", "%(num)s rounds removed", removed),
    others > 0 && ngettext("%(num)s change", "%(num)s changes", others),
  ];
  return parts.filter(Boolean).join(", ");
}
