// Save a copy, and the reminder to make one. A copy has every game, or there is no copy.
import { localTime } from "../../shared/dom.js";
import { _, ngettext } from "../../shared/i18n.js";
import { load, store } from "../../shared/storage.js";
import { handOver } from "../../play/actions/downloading.js";
import { tell } from "../../play/actions/news.js";
import { DAY_MS, eveningOf } from "../../play/storage/evenings.js";
import { unsavedGames, waitingBinMoves } from "../../play/storage/held_games.js";
import { asWholeGame } from "../../play/storage/long_games.js";
import { button } from "../../play/views/element.js";
import { noticeLine } from "../../play/views/status_view.js";
import { describeDay } from "../../play/words/round_words.js";
import { archive, readWholeArchive } from "../keeping.js";
import { newlySaved, savedAfterMove, savedWithChanges } from "../saved_games.js";
import { copyFile } from "./archive_copies.js";

/** @import { SavedGame } from "../saved_games.js" */

const GAMES_BEFORE_REMINDER = 20;
const DAYS_WITHOUT_A_COPY = 21;

/** @typedef {{file: File, madeAt: number, lastWrite: string}} MadeCopy */

/** @type {MadeCopy | null} A copy that the share sheet would not take yet. */
let readyCopy = null;
/** @type {MadeCopy | null} A page cannot tell whether a download was cancelled, so this one counts once a person says so. */
let downloadedCopy = null;

/** @param {string} [kind] Its class. */
export function saveCopyButton(kind) {
  return button(_("Save a copy"), saveCopy, { class: kind });
}

export function describeLastCopy() {
  const madeAt = load("copiedAt");
  return madeAt ? _("The last copy was saved on %(date)s.", { date: describeDay(eveningOf(localTime(new Date(madeAt)))) }) : _("No copy has been saved yet.");
}

/** @param {number} [time] By default, that of the last copy. */
export function gamesChangedSince(time = load("copiedAt") ?? 0) {
  return [...(archive.summaries?.values() ?? [])].filter((game) => game.changedAt > time && !game.isEmpty && !game.deleted);
}

/** @param {boolean} canDismiss A dismissed reminder comes back after as many games or days again. */
export function copyReminder(canDismiss) {
  const since = Math.max(load("copiedAt") ?? 0, (canDismiss && load("remindedAt")) || 0);
  const games = gamesChangedSince(since);
  // A running tally is changed every evening, so its days count from the last copy or from its start.
  const isOverdue = games.some((game) => Date.now() - (game.gains ? Math.max(since, game.startedAt) : game.changedAt) > DAYS_WITHOUT_A_COPY * DAY_MS);
  if (games.length < GAMES_BEFORE_REMINDER && !isOverdue) return false;
  const text = ngettext("%(num)s game is only on this phone.", "%(num)s games are only on this phone.", gamesChangedSince().length);
  const dismiss = canDismiss && button("×", () => store("remindedAt", Date.now()), { "aria-label": _("Dismiss") });
  return noticeLine("reminder", text, [saveCopyButton(), dismiss]);
}

export function downloadQuestion() {
  const copy = downloadedCopy;
  const answer = (/** @type {boolean} */ isSaved) => {
    downloadedCopy = null;
    if (copy && isSaved) countAsLastCopy(copy);
  };
  return copy && noticeLine("downloaded", _("Did %(file)s reach your downloads?", { file: copy.file.name }), [button(_("Yes"), () => answer(true)), button(_("No"), () => answer(false))]);
}

async function saveCopy() {
  const isSecondTap = readyCopy !== null;
  const isUpToDate = readyCopy?.lastWrite === (load("lastWrite") ?? "") && !unsavedGames().length;
  const copy = isUpToDate ? readyCopy : await wholeCopy();
  readyCopy = null;
  tell(copy ? "" : _("No copy was saved, because not all games could be read."));
  if (!copy) return;
  const outcome = await handOver(copy.file, !isSecondTap);
  if (outcome === "shared") countAsLastCopy(copy);
  if (outcome === "downloaded") downloadedCopy = copy;
  if (outcome === "needs a tap") {
    readyCopy = copy;
    tell(_("The copy is ready. Tap Save a copy once more."));
  }
}

/** @param {MadeCopy} copy */
function countAsLastCopy({ file, madeAt }) {
  store("copiedAt", madeAt);
  tell(_("Keep %(file)s somewhere other than this phone.", { file: file.name }));
}

/** @returns {Promise<MadeCopy | null>} */
async function wholeCopy() {
  const [madeAt, lastWrite] = [Date.now(), load("lastWrite") ?? ""];
  const whole = await readWholeArchive();
  return whole && { file: copyFile(withHeldGames(whole.games), whole.book), madeAt, lastWrite };
}

/**
 * With full storage the archive lacks what waits on the screen.
 * @param {SavedGame[]} games
 */
function withHeldGames(games) {
  const byUid = new Map(games.map((saved) => [saved.uid, saved]));
  for (const { saved, waiting, heldSince } of unsavedGames()) {
    byUid.set(saved.uid, savedWithChanges(byUid.get(saved.uid) ?? newlySaved(asWholeGame(saved), heldSince), waiting));
  }
  for (const { uid, deleted } of waitingBinMoves()) {
    const saved = byUid.get(uid);
    if (saved) byUid.set(uid, savedAfterMove(saved, deleted));
  }
  return [...byUid.values()];
}
