// The pocket edition: the play screen with an archive on the phone in place of a server.
import { _ } from "../shared/i18n.js";
import { useEdition } from "../play/actions/edition.js";
import { state } from "../play/actions/open_game.js";
import { render, runScreen } from "../play/running.js";
import { unsavedGames } from "../play/storage/held_games.js";
import { noticeLine } from "../play/views/status_view.js";
import { copyReminder, openedCopyPage, saveCopyButton, storageFault } from "./copies.js";
import { homeScreenAdvice, installWorker, reloadForNewerBuild } from "./installing.js";
import { POCKET_TAG, archive, keepWhatWaits, pocketSummaries, winsInPocket } from "./keeping.js";
import { useLanguage } from "./languages.js";
import { helpPage, morePage, playersPage } from "./more_pages.js";

/** @type {import("../play/actions/edition.js").Edition["notices"]} */
function pocketNotices(place) {
  return [
    archive.isFailing && place !== "win" && noticeLine("archive", storageFault(), place !== "more" && unsavedGames().length > 0 && saveCopyButton()),
    (archive.summaries?.size ? place === "more" : place === "new") && homeScreenAdvice(Boolean(archive.summaries?.size)),
    ["games", "win"].includes(place) && !archive.isFailing && copyReminder(place === "win"),
  ];
}

async function takePocketTurn() {
  await keepWhatWaits();
  render();
  if (!archive.isFailing) reloadForNewerBuild();
}

async function startPocket() {
  await useLanguage();
  state.group = { tag: POCKET_TAG, current: null };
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
