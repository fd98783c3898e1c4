// What the pocket edition says about the safety of its games.
import { _ } from "../shared/i18n.js";
import { load, store } from "../shared/storage.js";
import { download } from "../play/actions/downloading.js";
import { place } from "../play/actions/navigation.js";
import { isStorageFailing, unsavedGames } from "../play/storage/held_games.js";
import { button } from "../play/views/element.js";
import { noticeLine } from "../play/views/status_view.js";
import { openCopyButton } from "./copies/opening_copies.js";
import { copyReminder, downloadQuestion, saveCopyButton } from "./copies/saving_copies.js";
import { archive, describeFailure } from "./keeping.js";
import { isSafariTab, trialNotice } from "./safari_tab.js";

/** @type {import("../play/actions/edition.js").Edition["notices"]} */
export function pocketNotices(where) {
  const isOnGames = where === "games";
  // A failure or a question about a download already shows above the keys, and no reminder is added to it.
  if (where === "win") return [!archive.failure && !downloadQuestion() && (isSafariTab() ? trialNotice(true) : copyReminder(true))];
  return [
    archive.failure && failureNotice(),
    load("erased") && where !== "copy" && erasedNotice(),
    downloadQuestion(),
    isSafariTab() && (isOnGames || where === "more") && trialNotice(false),
    isOnGames && !archive.failure && copyReminder(false),
  ];
}

function failureNotice() {
  const canReload = archive.failure === "stuck" && !isStorageFailing();
  const canCopy = archive.failure === "full" && archive.summaries !== null;
  const rescue = canCopy ? place.view !== "more" && saveCopyButton() : button(_("Download"), download);
  return noticeLine("archive", describeFailure(), [canReload && button(_("Reload"), () => location.reload()), unsavedGames().length > 0 && rescue]);
}

function erasedNotice() {
  const dismiss = button("×", () => store("erased", null), { "aria-label": _("Dismiss") });
  return noticeLine("erased", _("The browser has erased your older games. If you have a copy, open it."), [openCopyButton("button file"), dismiss]);
}
