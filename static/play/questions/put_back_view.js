// The server has come back with older data, and this phone holds what it lacks.
import { _, ngettext } from "../../shared/i18n.js";
import { discardUnsaved } from "../actions/discarding.js";
import { download } from "../actions/downloading.js";
import { tell } from "../actions/news.js";
import { scoreGame } from "../gin/sheet.js";
import { combinedGame } from "../merging/combining.js";
import { questionView } from "../panel/rival_view.js";
import { storeHeld } from "../storage/held_games.js";
import { comparisonOf, settled } from "../sync/adopting.js";
import { hurry } from "../sync/turns.js";
import { listUnsaved } from "../views/unsaved_view.js";

/** @param {HeldGame[]} unsaved */
export function putBackQuestion(unsaved) {
  const lost = unsaved.filter((held) => held.lost);
  if (!lost.length) return false;
  const games = lost.filter(({ saved }) => saved.revision === null).length;
  const missing = lost.map((held) => {
    const comparison = comparisonOf(held);
    return comparison && !needsAnotherAnswer(comparison) ? settled(held, comparison, {}) : held;
  });
  const what = listUnsaved(missing, games > 0 && ngettext("%(num)s game", "%(num)s games", games));
  const putBack = () => {
    for (const held of missing) storeHeld({ ...held, lost: undefined });
    tell("");
    hurry();
  };
  return questionView(_("The saved scores have gone back to an older copy. This phone still has what is missing: %(what)s.", { what }), [
    [_("Put back all of it"), putBack],
    [_("Download"), download],
    [_("Leave it out"), () => discardUnsaved(lost)],
  ]);
}

/**
 * Since the restore, another phone may have entered a round or a note otherwise, or ended the game.
 * @param {Comparison} comparison
 */
function needsAnotherAnswer(comparison) {
  const countUncounted = (/** @type {Game} */ game) => scoreGame(game).lines.filter((line) => line.before.winner !== null).length;
  const hasRivals = comparison.rows.some((row) => row.kind === "rival");
  return hasRivals || comparison.clashes.length > 0 || countUncounted(combinedGame(comparison)) > countUncounted(comparison.mine);
}
