// Save a copy and Open a copy, and the reminder to make one.
import { localTime } from "../shared/dom.js";
import { _, ngettext } from "../shared/i18n.js";
import { load, store } from "../shared/storage.js";
import { handOver } from "../play/actions/downloading.js";
import { forgetPageState, goTo, pageState } from "../play/actions/navigation.js";
import { tell } from "../play/actions/news.js";
import { scoreGame } from "../play/gin/sheet.js";
import { describeSides } from "../play/pages/games_page.js";
import { pageFrame } from "../play/pages/page_parts.js";
import { randomHex } from "../play/storage/changes.js";
import { DAY_MS, eveningOf } from "../play/storage/evenings.js";
import { gameFile, gameJson } from "../play/storage/game_file.js";
import { allHeld } from "../play/storage/held_games.js";
import { asWholeGame } from "../play/storage/long_games.js";
import { summaryOf } from "../play/storage/summaries.js";
import { hurry } from "../play/sync/turns.js";
import { button, h, playerName } from "../play/views/element.js";
import { noticeLine } from "../play/views/status_view.js";
import { listOf } from "../play/words/result_words.js";
import { describeDay } from "../play/words/round_words.js";
import { rulesInBrief } from "../play/words/rule_words.js";
import { gameOf, savedWithChanges, newlySaved, readGames } from "./archive.js";
import { archive, unlessRefused, writeGames } from "./keeping.js";
import { asFiled, mergeCopy } from "./merging_copies.js";
import { CopyError, readCopy } from "./reading_copies.js";

/** @import { SavedGame } from "./archive.js" */

const GAMES_BEFORE_REMINDER = 20;
const DAYS_WITHOUT_A_COPY = 21;
const MAX_COPY_BYTES = 100e6;
const DIFFERENCES_SHOWN = 30;

/** @type {{file: File, madeAt: number, lastWrite: string} | null} A copy that the share sheet would not take yet. */
let readyCopy = null;

/** @typedef {{isReading?: boolean, fault?: string, merge?: import("./merging_copies.js").Merge, unshown?: string[]}} OpenedCopy */

/** @param {string} [kind] Its class. */
export function saveCopyButton(kind) {
  return button(_("Save a copy"), saveCopy, { class: kind });
}

export function openCopyButton() {
  const onchange = async (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const [file] = target.files ?? [];
    if (file) await openCopy(file);
  };
  return h("label", { class: "button wide file" }, _("Open a copy"), h("input", { type: "file", class: "spoken", onchange }));
}

export function describeLastCopy() {
  const madeAt = load("copiedAt");
  return madeAt ? _("The last copy was saved on %(date)s.", { date: describeDay(eveningOf(localTime(new Date(madeAt)))) }) : _("No copy has been saved yet.");
}

/** @param {boolean} canDismiss A dismissed reminder comes back after as many games or days again. */
export function copyReminder(canDismiss) {
  const changedSince = (/** @type {number} */ time) => [...(archive.summaries?.values() ?? [])].filter((game) => game.changedAt > time && !game.isEmpty && !game.deleted);
  const copiedAt = load("copiedAt") ?? 0;
  const since = Math.max(copiedAt, (canDismiss && load("remindedAt")) || 0);
  const games = changedSince(since);
  // A running tally is changed every evening, so its days count from the last copy or from its start.
  const isOverdue = games.some((game) => Date.now() - (game.gains ? Math.max(since, game.startedAt) : game.changedAt) > DAYS_WITHOUT_A_COPY * DAY_MS);
  if (games.length < GAMES_BEFORE_REMINDER && !isOverdue) return false;
  const text = ngettext("%(num)s game is only on this phone.", "%(num)s games are only on this phone.", changedSince(copiedAt).length);
  const dismiss = canDismiss && button("×", () => store("remindedAt", Date.now()), { "aria-label": _("Dismiss") });
  return noticeLine("reminder", text, [saveCopyButton(), dismiss]);
}

export function openedCopyPage() {
  const head = { title: _("Open a copy"), back: /** @type {[string, string]} */ ([_("More"), "more"]) };
  const { isReading, fault, merge, unshown = [] } = pageState("copy", () => /** @type {OpenedCopy} */ ({}));
  if (isReading) return pageFrame(head, [h("p", { role: "status" }, _("Reading the file…"))]);
  if (!merge) return pageFrame(head, [fault && h("p", { class: "error", role: "alert" }, fault, " ", _("Nothing was changed.")), openCopyButton()]);
  const { added, extended, differing, known, binned } = merge;
  const sentences = [
    (added.length > 0 || extended.length + known + binned === 0) && ngettext("%(num)s game was added.", "%(num)s games were added.", added.length),
    extended.length > 0 && ngettext("%(num)s game got its later rounds.", "%(num)s games got their later rounds.", extended.length),
    known > 0 && ngettext("%(num)s game was here already.", "%(num)s games were here already.", known),
    binned > 0 && ngettext("%(num)s game is in the bin, and stays there.", "%(num)s games are in the bin, and stay there.", binned),
  ];
  return pageFrame(head, [
    h("p", { role: "status" }, sentences.filter(Boolean).join(" ")),
    unshown.length > 0 && h("p", { class: "advice" }, _("The file also holds what only the full app shows: %(parts)s. Keep the file.", { parts: listOf(unshown) })),
    h("a", { class: "button primary wide", href: "#games" }, _("Go to Games")),
    differing.length > 0 &&
      h("p", { class: "advice" }, ngettext("%(num)s game differs from the file's. This phone's version stays, unless you choose.", "%(num)s games differ from the file's. This phone's versions stay, unless you choose.", differing.length)),
    h("ol", { class: "games" }, differing.slice(0, DIFFERENCES_SHOWN).map((difference) => differenceView(difference, differing))),
  ]);
}

/**
 * @param {{saved: SavedGame, filed: Game}} difference
 * @param {object[]} differing The differing games that are left once this one is settled.
 */
function differenceView(difference, differing) {
  const { saved, filed } = difference;
  const version = (/** @type {string} */ title, /** @type {Game} */ game) => {
    const summary = summaryOf(scoreGame(game), 0);
    const about = [describeDay(game.date), ngettext("%(num)s round", "%(num)s rounds", summary.rounds), game.abandoned && _("abandoned"), game.note];
    return h("p", {}, h("b", {}, title), " ", playerName(describeSides(summary)), h("small", { class: "facts" }, [...about, ...rulesOnlyIn(game)].filter(Boolean).join(" · ")));
  };
  const briefs = [saved, filed].map(rulesInBrief);
  const rulesOnlyIn = (/** @type {Game} */ game) => rulesInBrief(game).filter((phrase) => !briefs.every((brief) => brief.includes(phrase)));
  const takeFiled = async () => {
    const binned = (/** @type {SavedGame} */ now, uid = randomHex(16)) => ({ ...now, uid, id: uid, deleted: true });
    const worked = await unlessRefused(() => writeGames([saved.uid], (found) => found.flatMap((now) => [binned(now), asFiled(now, filed)])));
    if (worked) differing.splice(differing.indexOf(difference), 1);
    tell(worked ? _("The file's version is now in use, and this phone's is in the bin.") : storageFault());
    hurry();
  };
  return h("li", { class: "card stack", key: saved.uid }, version(_("On this phone:"), gameOf(saved)), version(_("In the file:"), filed), button(_("Use the file's version"), takeFiled));
}

export function storageFault() {
  return _("This phone's storage is full or blocked, so games cannot be kept.");
}

/** If the archive cannot be read, the copy still has the games that the screen holds. */
async function saveCopy() {
  if (readyCopy?.lastWrite !== archive.lastWrite || archive.isFailing) {
    const [madeAt, { lastWrite }] = [Date.now(), archive];
    /** @type {SavedGame[]} */
    let games = [];
    const isWhole = await unlessRefused(async () => (games = await readGames(null)));
    readyCopy = { file: gameFile(withHeldGames(games).map(copiedJson)), madeAt: isWhole ? madeAt : 0, lastWrite };
  }
  const { file, madeAt } = readyCopy;
  const outcome = await handOver(file);
  if (outcome === "needs a tap") {
    tell(_("The copy is ready. Tap Save a copy once more."));
    return;
  }
  readyCopy = null;
  if (outcome === "cancelled") return;
  if (madeAt) store("copiedAt", madeAt);
  tell(madeAt ? _("Keep %(file)s somewhere other than this phone.", { file: file.name }) : _("The copy holds only the latest games, because the others cannot be read."));
}

/**
 * The games of a copy, oldest first: all that have any play and are not in the bin, with their waiting changes.
 * @param {SavedGame[]} games
 */
function withHeldGames(games) {
  const byUid = new Map(games.map((saved) => [saved.uid, saved]));
  for (const { saved, waiting, heldSince } of allHeld()) {
    byUid.set(saved.uid, savedWithChanges(byUid.get(saved.uid) ?? newlySaved(asWholeGame(saved), heldSince), waiting));
  }
  const hasPlay = (/** @type {SavedGame} */ { rounds, deal, opening, note }) => rounds.length || deal.finished || Object.keys(opening).length || note;
  return [...byUid.values()].filter((saved) => !saved.deleted && hasPlay(saved)).sort((one, other) => one.date.localeCompare(other.date) || one.startedAt - other.startedAt);
}

/**
 * The pocket edition cannot know which copies a server has imported. So it gives every round that it
 * has ever held as a saved one, in its first version, and lists the later versions as replaced.
 * @param {SavedGame} saved
 */
function copiedJson(saved) {
  const { rules, replaced } = saved;
  // As in a server's export, only a running tally says when each round was entered.
  const isTally = rules.target === null && rules.round_limit === null;
  const rounds = isTally ? saved.rounds : saved.rounds.map(({ key, data }) => ({ key, data: { ...data, entered: undefined } }));
  const first = new Map(rounds.map((round) => [round.key, round]));
  for (const { key, round } of [...replaced].reverse()) if (key && round) first.set(key, { key, data: round });
  return gameJson({ ...gameOf(saved), rounds }, [...first.values()], replaced);
}

/** @param {File} file */
async function openCopy(file) {
  goTo("copy");
  forgetPageState("copy");
  const opened = pageState("copy", () => /** @type {OpenedCopy} */ ({ isReading: true }));
  tell("");
  try {
    if (file.size > MAX_COPY_BYTES) throw new CopyError(_("This file is too large to be a game file."));
    const { games, unshown } = readCopy(await file.arrayBuffer());
    let merge = mergeCopy([], []);
    const worked = await unlessRefused(() =>
      writeGames(null, (all) => {
        merge = mergeCopy(all, games);
        return [...merge.added, ...merge.extended];
      }),
    );
    Object.assign(opened, worked ? { merge, unshown } : { fault: storageFault() });
  } catch (error) {
    if (!(error instanceof CopyError || error instanceof DOMException)) throw error;
    opened.fault = error instanceof CopyError ? error.message : _("The file cannot be read.");
  }
  opened.isReading = false;
  hurry();
}
