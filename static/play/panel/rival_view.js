// The question before Save, when another phone has just entered this round.
import { _ } from "../../shared/i18n.js";
import { rivalOf } from "../actions/rivals.js";
import { correctedMeanwhile, mayBeForNextGame, replaceRival, saveInNextGame, saveUnasked } from "../actions/saving.js";
import { roundCount } from "../gin/positions.js";
import { playOf, roundOf, storeDraft } from "../storage/draft.js";
import { button, h } from "../views/element.js";
import { describeMovingOn } from "../words/notices.js";
import { describeRound } from "../words/round_words.js";

/**
 * @param {import("../actions/keys.js").Keys} keys
 * @returns {Child[]}
 */
export function rivalView({ open, draft }) {
  const { game, names } = open;
  const discard = () => storeDraft(game.uid, null);
  const add = () => saveUnasked(open, draft);
  if (draft.purpose === "correct") {
    const saved = describeRound(correctedMeanwhile(game, draft) ?? draft.found ?? roundOf(draft), names);
    const values = { number: draft.position, saved, mine: describeRound(roundOf(draft), names) };
    const asked = _("Round %(number)d was corrected on another phone meanwhile.\nSaved: %(saved)s.\nYours: %(mine)s.", values);
    return questionView(asked, [[_("Keep the saved one"), discard], [_("Replace it with mine"), add]]);
  }
  const rival = rivalOf(open, draft);
  const mine = describeRound(playOf(draft), names);
  /** @type {Choice[]} */
  const moving = mayBeForNextGame(open, draft) ? [[game.next_is_earlier ? _("Move it to that game") : _("Move it to the next game"), () => saveInNextGame(open, draft)]] : [];
  const hasEnded = open.sheet.standing.winner !== null;
  if (!rival && moving.length) {
    const asked = hasEnded
      ? _("The game had already ended. Yours: %(mine)s.", { mine })
      : `${describeMovingOn(game)} ${_("Yours: %(mine)s.", { mine })}`;
    return questionView(asked, [...moving, hasEnded ? [_("Discard mine"), discard] : [_("Keep it in this game"), add]]);
  }
  if (!rival) return questionView(_("Yours: %(mine)s.", { mine }), [[_("Save"), add], [_("Cancel"), discard]]);

  if (rival.endedLastGame) {
    const asked = _("Another phone has just entered a round in the last game.\nSaved: %(saved)s.\nYours: %(mine)s.", { saved: describeRound(rival.play, names), mine });
    return questionView(asked, [[_("Count it once"), discard], [_("Add mine as round %(number)d", { number: roundCount(game) + 1 }), add]]);
  }
  const number = rival.position;
  const isTableTaken = draft.purpose === "enter" && game.deal.finished?.[draft.table ?? 0];
  const ownNumber = draft.purpose === "enter" ? roundCount(game) + 1 : draft.position;
  const addLabel = rival.round ? _("Add mine as round %(number)d", { number: ownNumber }) : _("It happened at both tables");
  /** @type {Choice[]} */
  const adding = isTableTaken || (hasEnded && moving.length) ? moving : [[addLabel, add], ...moving];
  if (rival.isSame) {
    const asked = _("Another phone has just entered the same for round %(number)d: %(mine)s.", { number, mine });
    // The counts say more than bare points: a gin may earn extra boxes.
    const saysMore = rival.play.points && !playOf(draft).points && open.sheet.seating.tables.length === 1;
    return questionView(asked, [[_("Count it once"), saysMore ? () => replaceRival(open, draft, rival) : discard], ...adding]);
  }
  const saved = describeRound(rival.play, names);
  return questionView(_("Round %(number)d was already entered.\nSaved: %(saved)s.\nYours: %(mine)s.", { number, saved, mine }), [
    [_("Keep the saved one"), discard],
    [_("Replace it with mine"), () => replaceRival(open, draft, rival)],
    ...adding,
  ]);
}

/** @typedef {[string, () => unknown]} Choice */

/**
 * @param {string} text
 * @param {Choice[]} choices The likeliest first.
 * @returns {Child[]}
 */
export function questionView(text, [[label, action], ...others]) {
  return [
    h("p", { class: "question", role: "alert" }, text),
    h("div", { class: "row" }, button(label, action, { class: "primary" })),
    others.length > 0 && h("div", { class: "row" }, others.map(([otherLabel, otherAction]) => button(otherLabel, otherAction))),
  ];
}
