// Opening the screen: by a game's own page, by a QR code, or by an address.
import { _ } from "../../shared/i18n.js";
import { hasAllRounds } from "../gin/positions.js";
import { goesOnFrom } from "../storage/changes.js";
import { hasUnsaved, loadHeld } from "../storage/held_games.js";
import { isVisitor, rememberGroup, thisLink } from "../storage/links.js";
import { setOwnGame, stayIn } from "../storage/own_game.js";
import { adoptGame } from "../sync/adopting.js";
import { serverStatus } from "../sync/status.js";
import { correctRound } from "./correcting.js";
import { goTo, isAboutGame, place, readAddress } from "./navigation.js";
import { tell } from "./news.js";
import { openGame, openWholeGame } from "./open_game.js";
import { adoptIfFree, returnToOwnGame } from "./whereabouts.js";

/**
 * A game's own page brings its facts along, which spares the screen a trip to the server.
 * @param {{group: Group, game: Game, notice: string}} facts
 */
export function arriveWithFacts({ group, game, notice }) {
  rememberGroup(group);
  const held = loadHeld(game.uid);
  // The page must not replace a round 5 that only this phone has, whether it is unsent or a restore has lost it.
  const isNewer = held && !hasUnsaved(held) && hasAllRounds(game) && goesOnFrom(game, held.saved);
  if (!held || isNewer) adoptGame(String(thisLink.group?.tag), { status: 200, game });
  if (location.hash === "#join") setOwnGame(game.uid);
  stayIn(game);
  goTo(location.hash.startsWith(`#${game.uid}/`) ? location.hash.slice(1) : game.uid, { replace: true });
  tell(notice);
}

/** @param {{isChosen?: boolean}} [options] A person went there from within the screen, or by Back. */
export function followAddress({ isChosen = false } = {}) {
  if (isChosen) tell("");
  readAddress();
  if (isVisitor() && isAboutGame()) goTo("new", { replace: true });
  if (place.view === "game" && !place.uid) returnToOwnGame();
  const open = place.view === "game" ? openGame() : null;
  if (open) adoptIfFree(open.game);
  if (open && isChosen) stayIn(open.game);
}

/** An address such as #UID/round/KEY opens that round's correction, as soon as the phone holds the round. */
export function openLinkedRound() {
  const open = place.view === "round" && openWholeGame();
  if (!open) return;
  const line = open.sheet.lines.find(({ key }) => key === place.detail);
  if (!line && !hasAllRounds(open.game) && serverStatus.connection !== "offline") return;
  goTo(place.uid, { replace: true });
  if (line) correctRound(open, line);
  else tell(_("That round is not in this game. It may have been removed."));
}
