// The pocket edition: the play screen with an archive on the phone in place of a server.
import { _ } from "../shared/i18n.js";
import { useEdition } from "../play/actions/edition.js";
import { render, runScreen } from "../play/running.js";
import { thisLink } from "../play/storage/links.js";
import { addFromPaper, openedCopyPage } from "./copies/opening_copies.js";
import { installWorker, reloadForNewerBuild } from "./installing.js";
import { POCKET_TAG, archive, pocketSummaries, saveWhatWaits, winsInPocket } from "./keeping.js";
import { chooseLanguage, useLanguage } from "./languages.js";
import { helpPage, morePage, playersPage } from "./more_pages.js";
import { pocketNotices } from "./pocket_notices.js";
import { installPage, openOnInstalling } from "./safari_tab.js";
import { standingInPocket, statsPage } from "./stats/stats_page.js";
import { blankPage, usualRulesOf, wordsPage } from "./written_pages.js";

async function takePocketTurn() {
  await saveWhatWaits();
  render();
  if (!archive.failure) reloadForNewerBuild();
}

async function startPocket() {
  await useLanguage();
  thisLink.group = { tag: POCKET_TAG, current: null };
  useEdition({
    address: "",
    takeTurn: takePocketTurn,
    prepareForGame: async () => ({}),
    addFromPaper,
    rulesInWords: usualRulesOf,
    overall: standingInPocket,
    chooseLanguage,
    gamesTitle: () => _("Games"),
    summaries: pocketSummaries,
    winsOf: winsInPocket,
    notices: pocketNotices,
    pages: { stats: statsPage, more: morePage, words: wordsPage, blank: blankPage, players: playersPage, help: helpPage, copy: openedCopyPage, install: installPage },
  });
  openOnInstalling();
  runScreen();
  installWorker();
}

startPocket();
