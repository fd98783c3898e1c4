// Opening the screen: by a game's own page, by a QR code, by an address, or back from Count cards.
import { _ } from "../../shared/i18n.js";
import { hasAllRounds, positionAt } from "../gin/positions.js";
import { isSameValue } from "../gin/rounds.js";
import { goesOnFrom } from "../storage/changes.js";
import { draftOf } from "../storage/draft.js";
import { hasUnsaved, loadHeld } from "../storage/held_games.js";
import { rememberGroup, thisLink } from "../storage/links.js";
import { setOwnGame, stayIn } from "../storage/own_game.js";
import { adoptGame } from "../sync/adopting.js";
import { Keys } from "./keys.js";
import { goTo, place, readAddress } from "./navigation.js";
import { tell } from "./news.js";
import { openGame } from "./open_game.js";
import { adoptIfFree, returnToOwnGame } from "./whereabouts.js";

/**
 * A game's own page brings its facts along, which spares the screen a trip to the server.
 * @param {{group: Group, game: Game, notice: string}} facts
 */
export function arriveWithFacts({ group, game, notice }) {
  rememberGroup(group);
  const held = loadHeld(game.uid);
  // The page's facts are not taken if changes wait here, or if they lack a change that the phone has seen.
  // The server is asked instead.
  const isNewer = held && !hasUnsaved(held) && hasAllRounds(game) && goesOnFrom(game, held.saved);
  if (!held || isNewer) adoptGame(String(thisLink.group?.tag), { status: 200, game });
  if (location.hash === "#join") setOwnGame(game.uid);
  stayIn(game);
  goTo(game.uid, { replace: true });
  tell(notice);
}

/** @param {{isChosen?: boolean}} [options] A person went there from within the screen, or by Back. */
export function followAddress({ isChosen = false } = {}) {
  if (isChosen) tell("");
  const counted = readAddress();
  if (place.view === "game" && !place.uid) returnToOwnGame();
  const open = place.view === "game" ? openGame() : null;
  if (open) adoptIfFree(open.game);
  if (open && isChosen) stayIn(open.game);
  if (!counted) return;
  goTo(place.uid, { replace: true });
  try {
    if (open) takeCount(open, JSON.parse(decodeURIComponent(counted)));
  } catch {
    // The address was cut or typed by hand, so Count cards' result in it cannot be read and is ignored.
  }
}

/**
 * The browser's Back can bring a count again after it was saved. No two deals have the same cards, so a
 * repeat is ignored.
 * @param {OpenGame} open
 * @param {Partial<Round>} counted
 */
function takeCount(open, counted) {
  const { game, sheet } = open;
  const draft = draftOf(sheet);
  const hasTheseCards = (/** @type {Round} */ play) => counted.cards && isSameValue(play.cards?.hands, counted.cards.hands);
  const rounds = [...game.rounds.map(({ data }) => data.tables ?? [data]), Object.values(game.deal.finished ?? {})];
  const index = draft.purpose === "enter" ? rounds.findIndex((plays) => plays.some(hasTheseCards)) : -1;
  if (index < 0) new Keys(open, draft).takeCounted(counted);
  else tell(_("Those cards are already saved, in round %(number)d.", { number: positionAt(game, index) }));
}
