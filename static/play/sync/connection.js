// One turn of talking to the server, and what the screen makes of its answers.
import { useKeptCatalogue } from "../../shared/catalogue.js";
import { find } from "../../shared/dom.js";
import { _, language } from "../../shared/i18n.js";
import { load, store } from "../../shared/storage.js";
import { draftOf, isBegun } from "../entry/draft.js";
import { isOver } from "../gin/sheet.js";
import { isOwnKey, isScreensKey } from "../state/changes.js";
import { forgetHeld, hasUnsaved, heldGames, isStorageFailing, loadHeld } from "../state/held_games.js";
import { goTo, hurry, linkTo, serverIsNeeded } from "../state/navigation.js";
import { enterGame } from "../state/new_games.js";
import { adoptIfFree, openGame, ownGame, rememberGroup, setOwnGame, state } from "../state/screen_state.js";
import { describeDifference, describeUncounted } from "../words/notices.js";
import { describeResult } from "../words/result_words.js";
import { adoptGame } from "./adopting.js";
import { keepScreen, refreshRedirects } from "./offline_copy.js";
import { deliverOldEntries } from "../legacy/release_1_outbox.js";
import { request } from "./requests.js";
import { Syncer } from "./syncing.js";

const GUEST_CHECK_MS = 3000;
const GROUP_CHECK_MS = 60_000;
const JUST_SENT_SECONDS = 10;
const NO_SEAT = "none";

export class Connection {
  /**
   * @param {string} release That of the running script.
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
    /** @type {string | null} The game that a guest was last taken to. */
    this.followedSeat = null;
    this.syncer = new Syncer(state.home, this);
  }

  async takeTurn() {
    await this.exchangeAll();
    this.render();
    // Not waited for: rounds must not queue behind these files.
    if (state.connection === "online" && this.keptRelease !== this.serversRelease) this.keepFiles();
  }

  async exchangeAll() {
    const checkEvery = state.group?.guest ? GUEST_CHECK_MS : GROUP_CHECK_MS;
    const isGroupDue = Date.now() - this.groupCheckedAt > checkEvery;
    // With no game of the server's to poll, asking about the group shows whether it answers.
    const hasGameToPoll = state.view === "game" && state.uid && loadHeld(state.uid)?.saved.revision !== null;
    // A phone that is new to the link asks for the game as well, and so waits for one round trip.
    const firstFacts = !state.group && state.uid && request(`${state.home}play/games/${state.uid}`);
    if ((isGroupDue || !hasGameToPoll || state.group?.gone) && !(await this.checkGroup())) return;
    const { group } = state;
    if (!group) return;
    if (firstFacts) this.showFirstFacts(group.tag, await firstFacts);
    if (!group.guest) await deliverOldEntries(state.home, this.render);
    if (!(await this.syncer.sendWaiting(group.tag))) return;
    this.chooseGame(group);
    if (state.view !== "game" || !state.uid) return;
    const { uid } = state;
    const isFirstLook = this.freshGame !== uid;
    await this.syncer.refresh(group.tag, uid, isFirstLook);
    const open = uid === state.uid && state.connection === "online" && openGame();
    if (!open) return;
    this.freshGame = uid;
    if (isFirstLook && !group.guest) leaveIfBinned(open);
    if (isFirstLook) adoptIfFree(open.game);
    followPlayers(open);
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
    if (!(await this.hear(reply)) || !reply.group) return false;
    this.groupCheckedAt = Date.now();
    rememberGroup(reply.group);
    return true;
  }

  /**
   * @param {Reply} reply
   * @returns {Promise<boolean>} whether it is an answer to act on
   */
  async hear({ status, message, release, token }) {
    // A 404 may be about one game, or about the link.
    if (status === 404) return this.checkGroup();
    this.serversRelease = release ?? this.serversRelease;
    const isFailing = status >= 500 || (status === 400 && Boolean(token));
    state.failure = isFailing ? message : "";
    if (status === 0) state.connection = "offline";
    else state.connection = isFailing ? "failing" : "online";
    if (state.connection === "online" && state.notice === serverIsNeeded()) state.notice = "";
    return state.connection === "online";
  }

  /** @type {import("./syncing.js").Listener["gameChanged"]} */
  gameChanged(uid, { before, after, countedOnce }) {
    // With full storage, a reloaded page hears of its own last change from the server.
    const { undo, redo } = after.history;
    const isOneFreshChange = after.revision === Number(before.revision) + 1 && !redo.length;
    const { key = "", at = 0 } = undo.at(-1) ?? {};
    const isFromOwnForm = !this.freshGame && !isScreensKey(key) && wasOpenedByPage(after.now - at);
    const isOwnDoing = isOneFreshChange && (isOwnKey(key) || isFromOwnForm);
    if (uid === state.uid && !isOwnDoing) {
      const once = countedOnce ? _("What both phones entered counts once.") : "";
      state.notice = [describeDifference(before, after, "other"), once].filter(Boolean).join(" ") || state.notice;
    }
    this.render();
  }

  /** @type {import("./syncing.js").Listener["gameJoined"]} */
  gameJoined(from, to) {
    showJoinedGame(from, to);
    if (state.uid === to) state.notice = _("Another phone started this game too. You are both in it.");
  }

  /** @type {import("./syncing.js").Listener["gameMissing"]} */
  gameMissing(uid, message) {
    if (ownGame() === uid) setOwnGame(null);
    if (state.uid !== uid) return;
    this.groupCheckedAt = 0;
    goTo("games", { replace: true });
    state.notice = message;
  }

  /**
   * A member goes by the link only with no game of their own.
   * @param {Group} group
   */
  chooseGame(group) {
    if (state.view !== "game") return;
    if (group.guest) this.followSeat(group);
    else if (!state.uid && group.current) goTo(group.current, { replace: true });
    else if (!state.uid) location.replace(linkTo("games") ?? state.home);
  }

  /**
   * A guest is moved once for each new seat, and so can look at another table in between. With no
   * seat they wait on the link's own page, which brings them back.
   * @param {Group} group
   */
  followSeat({ tag, current }) {
    const seat = current ?? NO_SEAT;
    this.followedSeat ??= load(`seat:${tag}`);
    if (state.uid && seat === this.followedSeat) return;
    const open = openGame();
    if (open && !open.held.saved.deleted && isBegun(draftOf(open.sheet))) return;
    if (!current && state.uid && heldGames(tag).some(hasUnsaved)) return;
    this.followedSeat = seat;
    store(`seat:${tag}`, seat);
    setOwnGame(current);
    if (current) goTo(current, { replace: true });
    else location.replace(state.home);
  }

  /**
   * What the server has is forgotten. What it lacks stays, for a new link or a download.
   * @param {string} message
   */
  shutOut(message) {
    const wasKnown = state.group?.gone;
    state.connection = "online";
    state.group = { tag: "", current: null, ...state.group, names: [], saved: [], gone: message };
    this.keptRelease = this.serversRelease;
    if (wasKnown) return;
    if (state.group.tag) store(`link:${state.home}`, state.group);
    for (const held of heldGames(state.group.tag)) if (!hasUnsaved(held)) forgetHeld(held.saved.uid);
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

  /** Takes up the words that the phone keeps now. In a new language, the server's are fetched again. */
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
 * A game that was started here turned out to be another phone's.
 * @param {string} from
 * @param {string} to
 */
export function showJoinedGame(from, to) {
  if (ownGame() === from) setOwnGame(to);
  if (state.uid !== from) return;
  if (state.view === "game") goTo(to, { replace: true });
  else state.uid = to;
}

/**
 * A phone does not return to a game in the bin. With no game open, it takes the group's current one.
 * @param {import("../state/screen_state.js").OpenGame} open
 */
function leaveIfBinned({ held, game }) {
  if (!game.deleted || hasUnsaved(held) || ownGame() !== game.uid) return;
  setOwnGame(null);
  goTo("", { replace: true });
}

/**
 * From its own game, once that is over, the phone goes along to its players' latest.
 * @param {import("../state/screen_state.js").OpenGame} open
 */
function followPlayers({ held, game, sheet, names }) {
  const isFree = ownGame() === game.uid && isOver(game) && !hasUnsaved(held) && !isBegun(draftOf(sheet));
  if (!game.next || !isFree || state.group?.guest) return;
  enterGame(game.next);
  hurry();
  state.notice = [describeResult(sheet, names), _("The next game has begun."), describeUncounted(sheet, names)].join(" ").trim();
}
