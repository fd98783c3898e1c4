// The pocket edition: the play screen with an archive on the phone in place of a server.
import { _ } from "../shared/i18n.js";
import { useEdition } from "../play/actions/edition.js";
import { render, runScreen } from "../play/running.js";
import { unsavedGames } from "../play/storage/held_games.js";
import { thisLink } from "../play/storage/links.js";
import { noticeLine } from "../play/views/status_view.js";
import { copyReminder, openedCopyPage, saveCopyButton, storageFault } from "./copies.js";
import { homeScreenAdvice, installWorker, reloadForNewerBuild } from "./installing.js";
import { POCKET_TAG, archive, saveWhatWaits, pocketSummaries, winsInPocket } from "./keeping.js";
import { useLanguage } from "./languages.js";
import { helpPage, morePage, playersPage } from "./more_pages.js";

/** @type {import("../play/actions/edition.js").Edition["notices"]} */
function pocketNotices(where) {
  return [
    archive.isFailing && where !== "win" && noticeLine("archive", storageFault(), where !== "more" && unsavedGames().length > 0 && saveCopyButton()),
    (archive.summaries?.size ? where === "more" : where === "new") && homeScreenAdvice(Boolean(archive.summaries?.size)),
    ["games", "win"].includes(where) && !archive.isFailing && copyReminder(where === "win"),
  ];
}

async function takePocketTurn() {
  await saveWhatWaits();
  render();
  if (!archive.isFailing) reloadForNewerBuild();
}

async function startPocket() {
  await useLanguage();
  thisLink.group = { tag: POCKET_TAG, current: null };
  useEdition({
    address: "",
    takeTurn: takePocketTurn,
    gamesTitle: () => _("Games"),
    summaries: pocketSummaries,
    winsOf: winsInPocket,
    notices: pocketNotices,
    pages: { more: morePage, players: playersPage, help: helpPage, copy: openedCopyPage },
  });
  runScreen();
  installWorker();
}

startPocket();
