// Keeping in step with the server: send what waits, in order, and then look for others' changes.
//
// What waits belongs to its game, and goes by any link on this phone that may write to that game.
import { hasAllRounds } from "../gin/positions.js";
import { recentKeys } from "../storage/changes.js";
import { playersNow } from "../storage/evenings.js";
import { finishBinMove, forgetHeld, hasUnsaved, heldGames, loadHeld, needsAnswer, storeHeld, unsavedGames, waitingBinMoves } from "../storage/held_games.js";
import { groupsLinkOf, knownLinks, thisLink } from "../storage/links.js";
import { earlierRounds, heldQuery } from "../storage/long_games.js";
import { ownGame } from "../storage/own_game.js";
import { adoptGame, adoptTwins } from "./adopting.js";
import { emptyOutbox, gamesWithOutbox } from "./release_1_outbox.js";
import { request } from "./requests.js";
import { asNeverSaved } from "./restores.js";
import { strandedGames } from "./status.js";

const MAX_CHANGES = 100;
const MAX_TRIES = 50;
const NOT_FOUND = 404;
const MICROSECONDS_IN_MS = 1000;

/**
 * @typedef {object} Listener
 * @property {(reply: Reply) => boolean} hear It gets each reply, and returns whether the server is answering.
 * @property {() => Promise<boolean>} checkGroup It returns whether this page's link still works.
 * @property {(uid: string, change: NonNullable<ReturnType<typeof adoptGame>>) => void} gameChanged
 * @property {() => string} openUid The game that the screen shows.
 * @property {() => void} gameLost
 * @property {(from: string, to: string, wasReopened: boolean) => void} gameJoined
 * @property {(uid: string, message: string) => void} gameMissing
 *
 * @typedef {ReturnType<typeof knownLinks>[number]} Link
 */

export class Syncer {
  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    /** The long games whose earlier rounds this page has fetched or found. */
    this.madeWhole = new Set();
    /** For each link that answered "not found" for a game, the `routeOf` the two. */
    this.deadEnds = new Set();
  }

  /**
   * Sends the oldest game first. A game that needs an answer does not hold up the others. Games that were
   * started here go last, because they can be joined only to a game that has nothing waiting.
   * @returns {Promise<boolean>} whether the server could be reached throughout
   */
  async sendWaiting() {
    const isStartedHere = (/** @type {HeldGame} */ { saved }) => Number(saved.revision === null);
    for (const { saved } of unsavedGames().sort((one, other) => isStartedHere(one) - isStartedHere(other))) {
      /** @type {string | undefined} */
      let uid = saved.uid;
      for (let tries = 0; uid && tries < MAX_TRIES; tries++) {
        const held = loadHeld(uid);
        if (!held || !hasUnsaved(held) || needsAnswer(held)) break;
        if (!this.linkFor(uid)) {
          strandedGames.add(uid);
          break;
        }
        uid = await this.exchange(uid);
      }
      if (!uid) return false;
    }
    return this.sendBinMoves();
  }

  async takeInOutboxes() {
    for (const uid of gamesWithOutbox()) {
      if (await this.refresh(uid, true)) emptyOutbox(uid);
    }
  }

  /** A game goes into the bin only after its waiting rounds, which the bin would refuse. */
  async sendBinMoves() {
    for (const { uid, deleted } of waitingBinMoves()) {
      const held = loadHeld(uid);
      const link = held && groupsLinkOf(held);
      if (!link || (deleted && hasUnsaved(held))) continue;
      // Bob deleted the game while offline. If Ann has played on in it, this exchange cancels the move.
      if (!(await this.exchange(uid))) return false;
      if (!waitingBinMoves().some((move) => move.uid === uid && move.deleted === deleted)) continue;
      const reply = await request(`${link.home}play/games/${uid}/bin`, { deleted: String(deleted) });
      if (!this.listener.hear(reply) || !(await this.exchange(uid))) return false;
      finishBinMove(uid, deleted);
    }
    return true;
  }

  /**
   * @param {string} uid
   * @param {boolean} [inAnyCase] If false, the game is fetched only if a poll says that there is news.
   * @returns {Promise<boolean>} whether it was fetched
   */
  async refresh(uid, inAnyCase = false) {
    const [held, link] = [loadHeld(uid), this.linkFor(uid)];
    if (!link || held?.saved.revision === null) return false;
    if (held && !inAnyCase && !this.lacksEarlierRounds(held)) {
      const reply = await request(`${link.home}games/${uid}/poll`);
      if (!this.listener.hear(reply) || isAt(held, reply.revision, reply.last_change)) return false;
    }
    return Boolean(await this.exchange(uid));
  }

  /**
   * Asks how every game of this link stands, and fetches those that differ or are missing.
   * @param {Group} group
   * @returns {Promise<boolean>} whether the server could be reached throughout
   */
  async checkHeldGames(group) {
    const others = heldGames(group.tag).filter(({ saved, lost, twin }) => lost || twin || (saved.revision !== null && saved.uid !== this.listener.openUid()));
    if (!others.length) return true;
    const reply = await request(`${thisLink.home}play/revisions?games=${others.map(({ saved }) => saved.uid).join()}`);
    if (!this.listener.hear(reply) || !reply.revisions) return false;
    for (const held of others) {
      const found = reply.revisions[held.saved.uid];
      // A night's link cannot tell a lost game from one that it may not see.
      const hasNews = found ? !isAt(held, found[0], found[1]) : held.saved.revision !== null && !group.guest;
      if (hasNews && !(await this.exchange(held.saved.uid))) return false;
    }
    return true;
  }

  /**
   * Prefers the link of the game's own group. A game that was started here can be sent only by that link.
   * @param {string} uid
   * @returns {Link | undefined}
   */
  linkFor(uid) {
    const held = loadHeld(uid);
    const links = knownLinks().filter(({ home }) => !this.deadEnds.has(routeOf(home, uid)));
    if (!held) return links.find(({ home }) => home === thisLink.home);
    const own = links.find(({ home }) => home === groupsLinkOf(held)?.home);
    return own ?? (held.saved.revision === null ? undefined : links[0]);
  }

  /** @param {HeldGame} held */
  lacksEarlierRounds({ saved }) {
    if (hasAllRounds(saved) || this.madeWhole.has(saved.uid)) return false;
    if (earlierRounds(saved)) this.madeWhole.add(saved.uid);
    return !this.madeWhole.has(saved.uid);
  }

  /**
   * Sends what waits for one game, if anything, and takes in the reply.
   * @param {string} uid
   * @returns {Promise<string | undefined>} the game's uid from now on, or nothing with no connection
   */
  async exchange(uid) {
    const [held, link] = [loadHeld(uid), this.linkFor(uid)];
    if (!link) return uid;
    const isPost = held !== null && hasUnsaved(held) && !held.lost;
    const wantsAll = held !== null && this.lacksEarlierRounds(held);
    const url = `${link.home}play/games/${uid}${heldQuery(held?.saved, wantsAll)}`;
    const reply = await request(url, isPost ? { batch: JSON.stringify(batchOf(held)) } : undefined);
    if (!this.listener.hear(reply)) return undefined;
    const now = loadHeld(uid);
    // Another tab, or an answer to a question, has stored revision 9 meanwhile. This reply may still be of revision 8.
    if (versionOf(now) !== versionOf(held)) return uid;
    if (reply.game) {
      if (wantsAll) this.madeWhole.add(uid);
      strandedGames.delete(uid);
      const change = adoptGame(now && link.group.guest ? now.group : link.group.tag, reply);
      if (change) this.listener.gameChanged(uid, change);
    } else if (reply.twins && now) {
      const twin = adoptTwins(now, reply);
      if (twin) this.listener.gameJoined(uid, twin, twin === now.start?.follows);
      return twin ?? uid;
    } else if (reply.status === NOT_FOUND) {
      await this.notFound(uid, link, reply);
    } else if (now && hasUnsaved(now)) {
      storeHeld({ ...now, refusal: { key: null, message: reply.message } });
    }
    return uid;
  }

  /**
   * The phone forgets only a game that the server says was deleted, or that holds nothing.
   * @param {string} uid
   * @param {Link} link
   * @param {Reply} reply
   */
  async notFound(uid, link, { missing, message }) {
    const held = loadHeld(uid);
    if (!missing || held?.group !== link.group.tag) {
      // The link has stopped working, or is not this game's.
      if (link.home === thisLink.home && !missing && !(await this.listener.checkGroup())) return;
      this.deadEnds.add(routeOf(link.home, uid));
      if (!held) this.listener.gameMissing(uid, message);
      return;
    }
    const { rounds, deleted, deal, opening, note, date_is_set } = held.saved;
    const isEmpty = !rounds.length && !deal.finished && !note && !date_is_set && !Object.keys(opening).length && ![ownGame(), this.listener.openUid()].includes(uid);
    if (!hasUnsaved(held) && (missing === "deleted" || deleted || isEmpty)) {
      forgetHeld(uid);
      this.listener.gameMissing(uid, message);
    } else if (missing === "deleted") {
      storeHeld({ ...held, refusal: { key: null, message } });
    } else {
      storeHeld(asNeverSaved(held));
      this.listener.gameLost();
    }
  }
}

/**
 * The number is not enough: a server that is restored from revision 12 to 10 reaches another 12 two rounds later.
 * @param {HeldGame} held
 * @param {number} revision
 * @param {string} lastChange
 */
function isAt({ rival, saved }, revision, lastChange) {
  const heard = rival ?? saved;
  return heard.revision === revision && (heard.recent?.[0] ?? "") === lastChange;
}

/**
 * It includes whether the phone holds the game. Bob's phone may ask in vain for a game that a restore lost, and
 * join it once Ann has put it back. The link must then be tried again.
 * @param {string} home
 * @param {string} uid
 */
function routeOf(home, uid) {
  return `${home} ${uid} ${Boolean(loadHeld(uid))}`;
}

/** @param {HeldGame | null} held */
function versionOf(held) {
  return held && `${held.saved.revision} ${recentKeys(held.saved)[0]}`;
}

/** @param {HeldGame} held */
function batchOf(held) {
  const { group, saved, waiting, start } = held;
  const changes = waiting.slice(0, MAX_CHANGES).map(({ key, round_key, position, takes_back, stamp, new: values }) => {
    // A change of rules that has waited since format 2 or 3 may hold the rules in words, which the server refuses.
    return { key, round_key, position, takes_back, stamp, new: { ...values, brief: undefined } };
  });
  const batch = { revision: saved.revision, changes, waited_ms: Math.max(Date.now() - lastPlayedAt(held), 0) };
  if (saved.revision !== null || !start) return { ...batch, last_change: saved.recent && (saved.recent[0] ?? "") };
  const { players, player_uids, rules, first_dealer, date } = saved;
  // Joining would overwrite the unsent rounds of the twin, so games that have some are ruled out.
  const busy = heldGames(group).filter(hasUnsaved).map((other) => other.saved.uid);
  const known = [...new Set([...start.known, ...busy])];
  return { ...batch, start: { players, player_uids, rules, first_dealer, date, follows: start.follows, ended_after: start.ended_after, known } };
}

/**
 * When the last waiting round was entered, by this phone's clock. With none, it is the last change or the start.
 * @param {HeldGame} held
 */
function lastPlayedAt({ waiting, heldSince, saved }) {
  const lastRound = waiting.filter((change) => change.new.round?.entered && !change.old.round).at(-1);
  const { stamp } = lastRound ?? waiting.at(-1) ?? {};
  const startedAt = saved.revision === null ? heldSince : Date.now();
  const changedAt = stamp ? Math.floor(stamp / MICROSECONDS_IN_MS) : startedAt;
  // A merge on Thursday gives Tuesday's round a change with Thursday's stamp. Only `entered` still says Tuesday.
  const sinceEntered = Date.parse(playersNow()) - Date.parse(lastRound?.new.round?.entered ?? "");
  return sinceEntered > 0 ? Math.min(changedAt, Date.now() - sinceEntered + 1000) : changedAt;
}
