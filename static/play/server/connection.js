// One turn of talking to the server, and what the screen makes of its answers.
import { useKeptCatalogue } from "../../shared/catalogue.js";
import { find } from "../../shared/dom.js";
import { _, language } from "../../shared/i18n.js";
import { load, store } from "../../shared/storage.js";
import { place } from "../actions/navigation.js";
import { news, serverIsNeeded, tell } from "../actions/news.js";
import { openGame } from "../actions/open_game.js";
import { adoptIfFree, chooseGame, followPlayers, leaveGame, leaveIfBinned, noteReading, showJoinedGame } from "../actions/whereabouts.js";
import { isSameValue } from "../gin/rounds.js";
import { scoreGame } from "../gin/sheet.js";
import { isOwnKey, isSameSheet, isScreensKey } from "../storage/changes.js";
import { ownChoices, storeOwnChoices } from "../storage/group_choices.js";
import { finishBinMove, isStorageFailing, loadHeld, needsAnswer, unsavedGames } from "../storage/held_games.js";
import { isVisitor, rememberGroup, thisLink } from "../storage/links.js";
import { adoptGame } from "../sync/adopting.js";
import { request } from "../sync/requests.js";
import { serverStatus } from "../sync/status.js";
import { Syncer } from "../sync/syncing.js";
import { syncNow } from "../sync/turns.js";
import { menuState } from "../views/header_view.js";
import { shownNames } from "../words/names.js";
import { describeDifference, describeReseating } from "../words/notices.js";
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
    if (isVisitor()) return;
    await this.exchangeAll();
    this.render();
    // This is not awaited, because rounds must not queue behind these files.
    if (serverStatus.connection === "online" && this.keptRelease !== this.serversRelease) this.keepFiles();
  }

  async exchangeAll() {
    const checkEvery = thisLink.group?.guest ? GUEST_CHECK_MS : GROUP_CHECK_MS;
    // If there is no saved game to poll, asking about the group shows whether the server answers.
    const hasGameToPoll = place.view === "game" && place.uid && loadHeld(place.uid)?.saved.revision !== null;
    // A phone that is new to the link asks for the game at the same time, which saves a round trip.
    const firstFacts = !thisLink.group && place.uid && request(`${thisLink.home}play/games/${place.uid}`);
    const isGroupDue = isDue(this.groupCheckedAt, checkEvery) || !hasGameToPoll || thisLink.group?.gone;
    if (isGroupDue && !(await this.checkGroup())) {
      // Another link on this phone may still work.
      if (thisLink.group?.gone && serverStatus.connection === "online") await this.syncer.sendWaiting();
      return;
    }
    const { group } = thisLink;
    if (!group) return;
    const firstReply = firstFacts && (await firstFacts);
    if (firstReply && firstReply.game && !loadHeld(firstReply.game.uid)) {
      adoptGame(group.tag, firstReply);
      this.render();
    }
    if (!group.guest) await this.syncer.takeInOutboxes();
    if (!group.guest) await this.sendChoices();
    const mayHaveNewNames = unsavedGames().some((held) => held.saved.revision === null && !needsAnswer(held));
    if (!(await this.syncer.sendWaiting()) || thisLink.group?.gone) return;
    if (mayHaveNewNames) await this.checkGroup();
    chooseGame(group);
    if (place.view === "game" && place.uid) await this.followOpenGame(group, place.uid);
    else if (place.uid) await this.syncer.refresh(place.uid);
    // Check the held games while Put back is on offer, since another phone may put them back first.
    const isCheckDue = isDue(this.heldCheckedAt, GROUP_CHECK_MS) || unsavedGames().some((held) => held.lost);
    if (serverStatus.connection === "online" && isCheckDue && (await this.syncer.checkHeldGames(group))) {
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
    const { next, reopened } = loadHeld(uid)?.saved ?? {};
    // Ann may be entering the same deals in the rematch, or in the reopened last game. Fetch those, so that Bob is asked.
    for (const other of group.guest ? [] : [next, reopened]) if (other) await this.syncer.refresh(other, !loadHeld(other));
    const open = uid === place.uid && serverStatus.connection === "online" && openGame();
    if (!open) return;
    this.freshGame = uid;
    if (isFirstLook && !group.guest) leaveIfBinned(open);
    if (isFirstLook) adoptIfFree(open.game);
    if (!menuState().isOpen && followPlayers(open)) syncNow();
  }

  async sendChoices() {
    const choices = ownChoices();
    if (!choices.currency && !choices.saved.length) return;
    const reply = await request(`${thisLink.home}play/group`, { choices: JSON.stringify(choices) });
    if (!this.hear(reply) || reply.status === 404) return;
    if (reply.group) rememberGroup(reply.group);
    else tell(reply.message);
    if (isSameValue(choices, ownChoices())) storeOwnChoices(null);
  }

  /** @param {string} code */
  async chooseLanguage(code) {
    if (!this.hear(await request("/language", { language: code }))) tell(serverIsNeeded());
    else await this.keepFiles();
  }

  /** @returns {Promise<boolean>} whether the link works */
  async checkGroup() {
    const reply = await request(`${thisLink.home}play/group`);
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
    serverStatus.failure = isFailing ? message : "";
    if (status === 0) serverStatus.connection = "offline";
    else serverStatus.connection = isFailing ? "failing" : "online";
    // The server may come back from a backup, so every held game is checked when it answers again.
    if (serverStatus.connection !== "online") this.heldCheckedAt = 0;
    if (serverStatus.connection === "online" && news.notice === serverIsNeeded()) tell("");
    return serverStatus.connection === "online";
  }

  /** @type {import("../sync/syncing.js").Listener["gameChanged"]} */
  gameChanged(uid, { before, after, countedOnce, isNewsOfOthers }) {
    // This phone's own change can arrive as news: from a form on another page, or after a reload with full storage.
    const { undo, redo } = after.history;
    const isOneFreshChange = after.revision === Number(before.revision) + 1 && !redo.length;
    const { key = "", at = 0 } = undo.at(-1) ?? {};
    const isFromOwnForm = !this.freshGame && !isScreensKey(key) && wasOpenedByPage(after.now - at);
    const isOwnDoing = isOneFreshChange && (isOwnKey(key) || isFromOwnForm);
    const [oldResult, result] = [before, after].map((game) => describeResult(scoreGame(game), shownNames(after.players)));
    if (after.deleted && !loadHeld(uid)?.saved.deleted && !isSameSheet(before, after)) {
      finishBinMove(uid, true);
      tell(_("Another phone has played on in a game that you deleted, so that game stays."));
    } else if (after.deleted && after.rounds.length && thisLink.group?.guest) {
      tell(describeReseating());
    } else if (uid !== place.uid) {
      const wasCorrected = after.next === place.uid && oldResult && result !== oldResult;
      if (wasCorrected) tell(result && `${_("The last game was corrected.")} ${result}`);
    } else if (!isOwnDoing) {
      const once = countedOnce ? _("What both phones entered counts once.") : "";
      tell([describeDifference(before, after, "other"), once].filter(Boolean).join(" ") || news.notice);
      if (result !== oldResult && this.freshGame) noteReading();
    }
    if (uid === place.uid && isNewsOfOthers) this.heldCheckedAt = 0;
    this.render();
  }

  openUid() {
    return place.uid;
  }

  /** If one game is lost, others may be too, so all are checked. */
  gameLost() {
    this.heldCheckedAt = 0;
  }

  /** @type {import("../sync/syncing.js").Listener["gameJoined"]} */
  gameJoined(from, to, wasReopened) {
    showJoinedGame(from, to);
    if (place.uid === to) tell(wasReopened ? _("The last game was reopened on another phone.") : _("Another phone started this game too. You are both in it."));
  }

  /** @type {import("../sync/syncing.js").Listener["gameMissing"]} */
  gameMissing(uid, message) {
    if (place.uid === uid) {
      this.groupCheckedAt = 0;
      tell(message);
    }
    leaveGame(uid);
  }

  /**
   * The link no longer works. The phone keeps its games, since a restore may have lost the link.
   * @param {string} message
   */
  shutOut(message) {
    const wasKnown = thisLink.group?.gone;
    serverStatus.connection = "online";
    thisLink.group = { tag: "", current: null, ...thisLink.group, names: [], saved: [], gone: message };
    this.keptRelease = this.serversRelease;
    // With nothing unsaved, go to the closed night's own page, which has its results.
    const isDone = !unsavedGames().length && !location.search;
    if (thisLink.group.guest && isDone) location.replace(thisLink.home);
    if (wasKnown) return;
    if (thisLink.group.tag) store(`link:${thisLink.home}`, thisLink.group);
    refreshRedirects(thisLink.home);
  }

  async keepFiles() {
    if (this.isKeeping) return;
    this.isKeeping = true;
    const kept = await keepScreen(thisLink.home, Boolean(thisLink.group?.guest));
    this.isKeeping = false;
    if (!kept) return;
    this.keptRelease = this.serversRelease = kept;
    find("#screen").dataset.kept = kept;
    // Drafts and waiting changes are stored, so a reload loses nothing. If it brings the old script again, do not loop.
    const attempt = `${this.release} to ${kept}`;
    if (kept !== this.release && !isStorageFailing() && load("reloaded") !== attempt) {
      store("reloaded", attempt);
      location.reload();
    } else {
      this.followLanguage();
    }
  }

  /** After a switch to German, the game and the group are fetched again, since they hold English sentences. */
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
 * Whether another page led here within seconds of a change, as a form does after saving it.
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
