// The names and rules for a new game. It begins as the last game of this phone's players.
import { _ } from "../../shared/i18n.js";
import { edition } from "../actions/edition.js";
import { startGame } from "../actions/new_games.js";
import { openGame } from "../actions/open_game.js";
import { sortedJson } from "../gin/rounds.js";
import { DECLARED, settingsIn } from "../gin/settings.js";
import { isFinalScoreOnly, scoreGame } from "../gin/sheet.js";
import { listedWay } from "../gin/ways/choose_way.js";
import { randomHex } from "../storage/changes.js";
import { addChoices } from "../storage/group_choices.js";
import { currentGame, heldGames, loadHeld } from "../storage/held_games.js";
import { thisLink } from "../storage/links.js";
import { ownGame } from "../storage/own_game.js";
import { areSwapped, isPointsFromPaper } from "../storage/standings.js";
import { heldSummary } from "../storage/summaries.js";
import { rulesBeforeEarlyEnd } from "../storage/undoing.js";
import { cleanName, faultOfName, foldName } from "../words/names.js";
import { GameSetup } from "./game_setup.js";

const MAX_SEATS = 4;

/** @typedef {{name: string, uid: string | null}} KnownPlayer */

export class NewGame extends GameSetup {
  /** @param {ReturnType<typeof usualGame>} usual */
  constructor(usual) {
    super(usual);
    this.usual = usual;
    this.typed = Array.from({ length: MAX_SEATS }, (unused, seat) => usual.names[seat] ?? "");
    this.known = knownPlayers();
    /** @type {string | null} A known name that was tapped while every seat was taken. */
    this.newcomer = null;
    /** Why the game could not be started. */
    this.fault = "";
    this.isStarting = false;
    this.havePlayedHere = false;
    this.offersLastStakes = true;
    this.followNames();
    this.asBegun = this.fingerprint;
  }

  get isTouched() {
    return this.fingerprint !== this.asBegun;
  }

  get fingerprint() {
    const { typed, openingTexts, chosenDealer, draft } = this;
    return sortedJson([typed, openingTexts, chosenDealer, draft.rules, draft.players, draft.typed, draft.saveAs]);
  }

  /** The numbers of players that the chosen way takes. With more than one, the last seats may stay empty. */
  get playerCounts() {
    return listedWay(this.draft.rules, this.draft.players).playerCounts;
  }

  get seats() {
    return [...Array(Math.max(...this.playerCounts)).keys()];
  }

  /** The names in their known spellings, without the last seats if those are optional and empty. */
  get names() {
    const count = this.playerCounts.find((taken) => this.typed.slice(taken, this.seats.length).every((text) => !text.trim()));
    return this.typed.slice(0, count).map((text) => this.knownAs(text)?.name ?? cleanName(text));
  }

  get labels() {
    return this.names.map((name, seat) => name || _("Player %(number)d", { number: seat + 1 }));
  }

  get nameFaults() {
    return this.names.map((name, seat, names) => faultOfName(name, names.slice(0, seat)));
  }

  /** @param {string} text */
  knownAs(text) {
    return this.known.find(({ name }) => foldName(name) === foldName(text));
  }

  /** Brings the seats and the rules into line with the names, which another tab may have changed. */
  followNames() {
    const { draft, usual } = this;
    const known = knownPlayers();
    this.typed = this.typed.map((text) => {
      const before = this.knownAs(text);
      const now = before?.uid && known.find(({ uid }) => uid === before.uid);
      return now && now.name !== before.name ? now.name : text;
    });
    this.known = known;
    draft.players = this.names.length;
    // The last game's stakes are offered again only to players who have played for them.
    const isTheirs = this.names.every((name) => usual.playedBy.map(foldName).includes(foldName(name)));
    const untyped = settingsIn("stakes").filter((name) => this.offersLastStakes && !(name in draft.typed));
    draft.rules = { ...draft.rules, ...Object.fromEntries(untyped.map((name) => [name, isTheirs ? usual.rules[name] : null])) };
  }

  /**
   * A tap fills the first empty seat, and a second tap frees it.
   * @param {string} name
   */
  toggleSeat(name) {
    const taken = this.seatOf(name);
    const free = this.seatOf("");
    this.newcomer = taken < 0 && free < 0 ? name : null;
    if (taken >= 0) this.typed[taken] = "";
    else if (free >= 0) this.typed[free] = name;
  }

  /** @param {string} name */
  seatOf(name) {
    return this.typed.slice(0, this.seats.length).findIndex((text) => foldName(text) === foldName(name));
  }

  /** @param {number} seat */
  seatNewcomer(seat) {
    this.typed[seat] = String(this.newcomer);
    this.newcomer = null;
  }

  /** @returns {"names" | "rules" | undefined} the page that shows what is wrong */
  check() {
    const areRulesSound = this.draft.check(this.opening);
    if (this.nameFaults.some(Boolean)) return "names";
    return areRulesSound ? undefined : "rules";
  }

  /**
   * Makes a group if there is none yet, and then does the work, once at a time.
   * @param {() => Promise<string> | void} work It returns the reason if it fails.
   */
  async inGroup(work) {
    if (this.isStarting) return;
    this.isStarting = true;
    // A second tap, once the page has said that these players have games here, starts apart.
    const { fault, havePlayedHere = false } = await edition.prepareForGame(this.havePlayedHere ? [] : this.names);
    this.havePlayedHere = havePlayedHere;
    this.fault = fault || (!havePlayedHere && (await work())) || "";
    this.isStarting = false;
  }

  start() {
    const { names, draft } = this;
    const seats = areSwapped(names) ? [1, 0] : [...names.keys()];
    const players = seats.map((seat) => names[seat]);
    const opening = Object.fromEntries(Object.entries(this.opening).map(([seat, total]) => [seats[Number(seat)], total]));
    // The server takes a former name for its player, so a new Bob beside Bob Senior needs a uid of his own.
    const isFormer = (/** @type {string} */ name) => thisLink.group?.former_names?.map(foldName).includes(foldName(name));
    const uids = players.map((name) => this.knownAs(name)?.uid ?? (isFormer(name) ? randomHex(16) : null));
    addChoices(draft.groupChoices);
    startGame({ players, player_uids: uids, rules: draft.rules, first_dealer: seats[this.firstDealer] }, openGame()?.game, { opening, usual: this.usual.rules });
  }
}

/** The last game of this phone's players, which the server may not have heard of yet, or else the group's. */
export function usualGame() {
  const own = loadHeld(ownGame());
  const held = loadHeld(own?.saved.next) ?? own ?? openGame()?.held;
  const last = thisLink.group?.last ?? { players: 2, rules: DECLARED.defaults, played_by: [] };
  const known = knownPlayers();
  const latest = held && currentGame(held).players.map((name, seat) => known.find(({ uid }) => uid && uid === held.saved.player_uids?.[seat])?.name ?? name);
  // A score from paper says nothing about how its players play.
  const isFromPaper = held && (isPointsFromPaper(heldSummary(held)) || (held.saved.rules.round_limit === 1 && isFinalScoreOnly(scoreGame(currentGame(held)))));
  const rules = held && !isFromPaper ? rulesBeforeEarlyEnd(held) : last.rules;
  const hasLastStakes = settingsIn("stakes").every((name) => rules[name] === last.rules[name]);
  const couple = known.map(({ name }) => name);
  if (areSwapped(couple)) couple.reverse();
  return {
    names: known.length === 2 ? couple : [],
    players: latest?.length ?? last.players,
    rules,
    playedBy: [...(latest ?? []), ...((hasLastStakes && last.played_by) || [])],
  };
}

/** @returns {KnownPlayer[]} */
function knownPlayers() {
  const { tag, names = [], player_uids: uids } = thisLink.group ?? {};
  const unsent = heldGames(tag).map(({ saved }) => saved).filter(({ revision }) => revision === null);
  const all = [{ players: names, player_uids: uids }, ...unsent].flatMap(({ players, player_uids }) => players.map((name, seat) => ({ name, uid: player_uids?.[seat] ?? null })));
  return all.filter(({ name, uid }, index) => all.findIndex((other) => foldName(other.name) === foldName(name) || (uid && other.uid === uid)) === index);
}
