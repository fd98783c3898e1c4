// What tonight's finished games have come to, for the players of a game with a stake.
import { _ } from "../../shared/i18n.js";
import { edition } from "../actions/edition.js";
import { hasStake, inUnits } from "../gin/stakes.js";
import { eveningOf } from "../storage/evenings.js";
import { thisLink } from "../storage/links.js";
import { eveningOfNets } from "../storage/summaries.js";
import { describeNets } from "../words/money_words.js";
import { foldName } from "../words/names.js";

/**
 * It is empty until another game has moved money. A night's link sees too few games to say.
 * @param {Sheet} sheet
 * @param {string[]} names
 */
export function describeTonightsMoney({ game, way }, names) {
  if (!hasStake(way) || game.date < eveningOf() || thisLink.group?.guest) return "";
  const byGame = { ...game.evening_nets };
  // The phone's own copy of a game may have rounds that the server has not heard of.
  for (const { uid, date, gains, deleted, players, nets } of edition.summaries() ?? []) {
    delete byGame[uid];
    if (nets && eveningOfNets({ date, gains }) === game.date && !deleted) byGame[uid] = Object.fromEntries(players.map((name, seat) => [name, nets[seat]]));
  }
  const netsIn = (/** @type {Record<string, string>[]} */ games) =>
    game.players.map((player) => {
      const own = games.flatMap(Object.entries).filter(([name]) => foldName(name) === foldName(player));
      return own.reduce((total, [, amount]) => total + inUnits(amount), BigInt(0));
    });
  const others = Object.entries(byGame).flatMap(([uid, nets]) => (uid === game.uid ? [] : [nets]));
  if (!others.some((nets) => netsIn([nets]).some(Boolean))) return "";
  return _("Tonight so far: %(nets)s.", { nets: describeNets(way, netsIn(Object.values(byGame)), names) });
}
