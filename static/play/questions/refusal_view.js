// What the server would not take, and what can be done about it. Nothing is dropped unasked.
import { _ } from "../../shared/i18n.js";
import { correctRound } from "../actions/correcting.js";
import { discardChange, discardUnsaved, restoreGame } from "../actions/discarding.js";
import { download } from "../actions/downloading.js";
import { ownPage } from "../actions/navigation.js";
import { questionView } from "../panel/rival_view.js";
import { changeTo } from "../storage/changes.js";
import { heldAnew, storeHeld } from "../storage/held_games.js";
import { groupsLinkOf, thisLink } from "../storage/links.js";
import { hurry } from "../sync/turns.js";
import { describeReseating } from "../words/notices.js";

/** @import { Choice } from "../panel/rival_view.js" */

/**
 * @param {OpenGame} open
 * @param {NonNullable<HeldGame["refusal"]>} refusal
 */
export function refusalView(open, { key, message }) {
  const { held, sheet } = open;
  const refused = held.waiting.find((change) => change.key === key);
  const line = refused && sheet.lines.find((other) => other.key === refused.round_key);
  const send = (/** @type {Change[]} */ waiting) => {
    storeHeld(heldAnew(held, held.saved, waiting));
    hurry();
  };
  if (refused && held.saved.abandoned && groupsLinkOf(held)) {
    return questionView(_("This game was abandoned on another phone, and this phone has played on."), [
      [_("Resume this game"), () => send([changeTo(held.saved, { abandoned: false }), ...held.waiting])],
      [_("Discard mine"), () => discardUnsaved([held])],
    ]);
  }
  /** @type {Choice[]} */
  const choices = [[_("Try again"), () => send(held.waiting)], [_("Download"), download]];
  if (line) choices.unshift([_("Correct it"), () => correctRound(open, line)]);
  choices.push([_("Discard mine"), () => (refused ? discardChange(held, refused) : discardUnsaved([held]))]);
  return questionView(_("This could not be saved. %(cause)s", { cause: message }), choices);
}

/** @param {HeldGame} held */
export function binnedView(held) {
  /** @type {Choice[]} */
  const choices = [[_("Download"), download]];
  if (thisLink.group?.guest) return questionView(describeReseating(), choices);
  if (ownPage("bin")) choices.unshift([_("Restore it"), () => restoreGame(held.saved.uid)]);
  if (held.saved.deleted && held.waiting.length) choices.push([_("Discard mine"), () => discardUnsaved([held])]);
  return questionView(_("This game is in the bin. Restore it first."), choices);
}

/** @param {HeldGame} held */
export function strandedView(held) {
  const cause = _("No link on this phone opens this game now.");
  return questionView(_("This could not be saved. %(cause)s", { cause }), [
    [_("Download"), download],
    [_("Discard mine"), () => discardUnsaved([held])],
  ]);
}
