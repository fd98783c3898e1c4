// One turn of talking to the server, and what the screen makes of its answers.
import { useKeptCatalogue } from "../../shared/catalogue.js";
import { find } from "../../shared/dom.js";
import { _, language } from "../../shared/i18n.js";
import { load, store } from "../../shared/storage.js";
import { serverIsNeeded, syncAgain } from "../actions/navigation.js";
import { isAboutGame, openGame, rememberGroup, state } from "../actions/open_game.js";
import { adoptIfFree, chooseGame, followPlayers, leaveGame, leaveIfBinned, showJoinedGame } from "../actions/whereabouts.js";
import { scoreGame } from "../gin/sheet.js";
import { isOwnKey, isSameSheet, isScreensKey } from "../storage/changes.js";
import { finishBinMove, isStorageFailing, loadHeld, unsavedGames } from "../storage/held_games.js";
import { adoptGame } from "../sync/adopting.js";
import { deliverOldEntries } from "../sync/release_1_outbox.js";
import { request } from "../sync/requests.js";
import { Syncer } from "../sync/syncing.js";
import { shownNames } from "../words/names.js";
import { describeDifference } from "../words/notices.js";
import { describeResult } from "../words/result_words.js";
import { keepScreen, refreshRedirects } from "./offline_copy.js";

const GUEST_CHECK_MS = 3000;
const GROUP_CHECK_MS = 60_000;
const JUST_SENT_SECONDS = 10;

export class Connection {
  /**
   * @param {string} release The release of the running script.
   * @param {() => void} render
   */
  constructor(release, render) {
    this.release = release;
    this.serversRelease = release;
    this.render = render;
    this.groupCheckedAt = 0;
    /** The release of the copy that this page has kept for use with no server. */
    this.keptRelease = "";
    this.isKeeping = false;
    /** The game whose facts this page has fetched in full since opening it. */
    this.freshGame = "";
    /** When the server was last asked about all the games that the phone holds. */
    this.heldCheckedAt = 0;
    this.syncer = new Syncer(this);
  }

  async takeTurn() {
    await this.exchangeAll();
    this.render();
    // This is not awaited, because rounds must not queue behind these files.
    if (state.connection === "online" && this.keptRelease !== this.serversRelease) this.keepFiles();
  }

  async exchangeAll() {
    const checkEvery = state.group?.guest ? GUEST_CHECK_MS : GROUP_CHECK_MS;
    // If there is no saved game to poll, asking about the group shows whether the server answers.
    const hasGameToPoll = state.view === "game" && state.uid && loadHeld(state.uid)?.saved.revision !== null;
    // A phone that is new to the link asks for the game at the same time, which saves a round trip.
    const firstFacts = !state.group && state.uid && request(`${state.home}play/games/${state.uid}`);
    const isGroupDue = isDue(this.groupCheckedAt, checkEvery) || !hasGameToPoll || state.group?.gone;
    if (isGroupDue && !(await this.checkGroup())) {
      // Another link on this phone may still work.
      if (state.group?.gone && state.connection === "online") await this.syncer.sendWaiting();
      return;
    }
    const { group } = state;
    if (!group) return;
    if (firstFacts) this.showFirstFacts(group.tag, await firstFacts);
    if (!group.guest) await deliverOldEntries(state.home, this.render);
    if (!(await this.syncer.sendWaiting()) || state.group?.gone) return;
    chooseGame(group);
    if (state.view === "game" && state.uid) await this.followOpenGame(group, state.uid);
    else if (isAboutGame()) await this.syncer.refresh(state.uid);
    // Check the held games while Put back is on offer, since another phone may put them back first.
    const isCheckDue = isDue(this.heldCheckedAt, GROUP_CHECK_MS) || unsavedGames().some((held) => held.lost);
    if (state.connection === "online" && isCheckDue && (await this.syncer.checkHeldGames(group))) {
      this.heldCheckedAt = Date.now();
    }
  }

  /**
   * @param {Group} group
   * @param {string} uid
   */
  async followOpenGame(group, uid) {
    const isFirstLook = this.freshGame !== uid;
    await this.syncer.refresh(uid, isFirstLook);
    const next = loadHeld(uid)?.saved.next;
    if (next && !loadHeld(next) && !group.guest) await this.syncer.refresh(next, true);
    const open = uid === state.uid && state.connection === "online" && openGame();
    if (!open) return;
    this.freshGame = uid;
    if (isFirstLook && !group.guest) leaveIfBinned(open);
    if (isFirstLook) adoptIfFree(open.game);
    if (followPlayers(open)) syncAgain();
  }

  /**
   * @param {string} group
   * @param {Reply} reply
   */
  showFirstFacts(group, reply) {
    if (!reply.game || loadHeld(reply.game.uid)) return;
    adoptGame(group, reply);
    this.render();
  }

  /** @returns {Promise<boolean>} whether the link works */
  async checkGroup() {
    const reply = await request(`${state.home}play/group`);
    if (reply.status === 404) {
      this.shutOut(reply.message);
      return false;
    }
    if (!this.hear(reply) || !reply.group) return false;
    this.groupCheckedAt = Date.now();
    rememberGroup(reply.group);
    return true;
  }

  /**
   * @param {Reply} reply
   * @returns {boolean} whether it is an answer to act on
   */
  hear({ status, message, release, token }) {
    this.serversRelease = release ?? this.serversRelease;
    const isFailing = status >= 500 || (status === 400 && Boolean(token));
    state.failure = isFailing ? message : "";
    if (status === 0) state.connection = "offline";
    else state.connection = isFailing ? "failing" : "online";
    // A server that was away may come back with older data.
    if (state.connection !== "online") this.heldCheckedAt = 0;
    if (state.connection === "online" && state.notice === serverIsNeeded()) state.notice = "";
    return state.connection === "online";
  }

  /** @type {import("../sync/syncing.js").Listener["gameChanged"]} */
  gameChanged(uid, { before, after, countedOnce, isNewsOfOthers }) {
    // With full storage, a reloaded page hears of its own last change from the server.
    const { undo, redo } = after.history;
    const isOneFreshChange = after.revision === Number(before.revision) + 1 && !redo.length;
    const { key = "", at = 0 } = undo.at(-1) ?? {};
    const isFromOwnForm = !this.freshGame && !isScreensKey(key) && wasOpenedByPage(after.now - at);
    const isOwnDoing = isOneFreshChange && (isOwnKey(key) || isFromOwnForm);
    const [oldResult, result] = [before, after].map((game) => describeResult(scoreGame(game), shownNames(after.players)));
    if (after.deleted && !loadHeld(uid)?.saved.deleted && !isSameSheet(before, after)) {
      finishBinMove(uid, true);
      state.notice = _("Another phone has played on in a game that you deleted, so that game stays.");
    } else if (uid !== state.uid) {
      const wasCorrected = after.next === state.uid && oldResult && result !== oldResult;
      if (wasCorrected) state.notice = result && `${_("The last game was corrected.")} ${result}`;
    } else if (!isOwnDoing) {
      const once = countedOnce ? _("What both phones entered counts once.") : "";
      state.notice = [describeDifference(before, after, "other"), once].filter(Boolean).join(" ") || state.notice;
      if (result !== oldResult && this.freshGame) state.resultReadAt = Date.now();
    }
    if (uid === state.uid && isNewsOfOthers) this.heldCheckedAt = 0;
    this.render();
  }

  /** If one game is lost, others may be too, so all are checked. */
  gameLost() {
    this.heldCheckedAt = 0;
  }

  /** @type {import("../sync/syncing.js").Listener["gameJoined"]} */
  gameJoined(from, to) {
    showJoinedGame(from, to);
    if (state.uid === to) state.notice = _("Another phone started this game too. You are both in it.");
  }

  /** @type {import("../sync/syncing.js").Listener["gameMissing"]} */
  gameMissing(uid, message) {
    if (state.uid === uid) {
      this.groupCheckedAt = 0;
      state.notice = message;
    }
    leaveGame(uid);
  }

  /**
   * The link no longer works. The phone keeps its games, since a restore may have lost the link.
   * @param {string} message
   */
  shutOut(message) {
    const wasKnown = state.group?.gone;
    state.connection = "online";
    state.group = { tag: "", current: null, ...state.group, names: [], saved: [], gone: message };
    this.keptRelease = this.serversRelease;
    // With nothing unsaved, go to the closed night's own page, which has its results.
    const isDone = !unsavedGames().length && !location.search;
    if (state.group.guest && isDone) location.replace(state.home);
    if (wasKnown) return;
    if (state.group.tag) store(`link:${state.home}`, state.group);
    refreshRedirects(state.home);
  }

  async keepFiles() {
    if (this.isKeeping) return;
    this.isKeeping = true;
    const kept = await keepScreen(state.home, Boolean(state.group?.guest));
    this.isKeeping = false;
    if (!kept) return;
    this.keptRelease = this.serversRelease = kept;
    find("#screen").dataset.kept = kept;
    // Drafts and waiting changes are stored, so a reload loses nothing. One try is enough.
    const attempt = `${this.release} to ${kept}`;
    if (kept !== this.release && !isStorageFailing() && load("reloaded") !== attempt) {
      store("reloaded", attempt);
      location.reload();
    } else {
      this.followLanguage();
    }
  }

  /**
   * Takes up the catalogue that the phone now keeps. After a change of language, the server's texts are
   * fetched again.
   */
  followLanguage() {
    const before = language();
    useKeptCatalogue();
    if (language() !== before) {
      this.freshGame = "";
      this.groupCheckedAt = 0;
    }
    this.render();
  }
}

/**
 * Whether another page of the app led here, so soon after a change that it must have made it.
 * @param {number} secondsSinceChange
 */
function wasOpenedByPage(secondsSinceChange) {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return arrival?.type === "navigate" && Boolean(document.referrer) && secondsSinceChange <= JUST_SENT_SECONDS;
}

/**
 * @param {number} lastDone
 * @param {number} everyMs
 */
function isDue(lastDone, everyMs) {
  return Math.abs(Date.now() - lastDone) > everyMs;
}
