// Notices are worked out from the game before and after, so they name what really changed.
import { _, ngettext, signed } from "../../shared/i18n.js";
import { positionAt } from "../gin/positions.js";
import { isSameResult, isSameValue } from "../gin/rounds.js";
import { openingTotals, scoreGame } from "../gin/sheet.js";
import { wayFor } from "../gin/ways/choose_way.js";
import { lineHeadline } from "./line_words.js";
import { nameOf, shownNames } from "./names.js";
import { describeDay, describeRound, describeTables, describeUpcard, describeVersus, named } from "./round_words.js";
import { rulesInBrief } from "./rule_words.js";

/** @typedef {"own" | "undo" | "redo" | "other"} Cause */
/** @typedef {{number: number, round: string, data: Round, isLast: boolean}} RoundNews */

/**
 * @param {Game} before
 * @param {Game} after
 * @param {Cause} cause
 */
export function describeDifference(before, after, cause) {
  const rounds = describeRounds(before, after, cause);
  const [wasWon, isWon] = [before, after].map((game) => scoreGame(game).standing.winner !== null);
  const sentences = [rounds || describeDeal(before, after, cause), describeMoves(before, after), ...describeDetails(before, after, Boolean(rounds))];
  if (wasWon && !isWon && (cause !== "undo" || !rounds)) sentences.push(_("The game is open again."));
  return sentences.filter(Boolean).join(" ");
}

/**
 * What this phone has just entered, such as “Round 3: Walter undercut, +28.”
 * @param {Game} before
 * @param {Game} after
 */
export function describeSaved(before, after) {
  const { way, lines, seating } = scoreGame(after);
  const names = shownNames(after.players);
  if (before.first_dealer !== after.first_dealer) return `${_("%(name)s deals", { name: names[seating.dealer] })}.`;
  if (after.rounds.length <= before.rounds.length) return describeDifference(before, after, "own");
  const line = lines[lines.length - 1];
  const [winner] = line.score.winners;
  const what = [lineHeadline(line, way, names), winner !== undefined && signed(line.score.points[winner])].filter(Boolean).join(", ");
  return _("Round %(number)d: %(round)s.", { number: line.after.entered, round: what });
}

/**
 * @param {Game} before
 * @param {Game} after
 * @param {Cause} cause
 */
function describeRounds(before, after, cause) {
  const [old, now] = [before, after].map(({ rounds }) => new Map(rounds.map(({ key, data }) => [key, data])));
  const came = newsOf(after, ({ key }) => !old.has(key));
  const went = newsOf(before, ({ key }) => !now.has(key));
  // If two phones entered the same round, one entry replaces the other under another key. That is no news.
  const points = (/** @type {RoundNews} */ { data }) => String(wayFor(after).score(data).points);
  const added = came.filter((news) => !went.map(points).includes(points(news)));
  const removed = went.filter((news) => !came.map(points).includes(points(news)));
  const changed = newsOf(after, ({ key, data }) => !isSameResult(old.get(key) ?? data, data));
  const count = added.length + removed.length + changed.length;
  if (count > 1 && count === added.length) {
    return ngettext("%(num)s round was entered on another phone.", "%(num)s rounds were entered on another phone.", count);
  }
  if (count > 3) return ngettext("%(num)s round has changed.", "%(num)s rounds have changed.", count);
  // A partnership's round that is undone or redone changes only its second table.
  const oneTable = (/** @type {RoundNews} */ news, /** @type {Game} */ { deal, players }) => {
    const other = deal.finished && news.isLast && news.data.tables?.find((play, table) => !deal.finished?.[table]);
    return other && cause !== "own" ? { ...news, round: describeRound(other, shownNames(players)) } : news;
  };
  return [
    ...removed.map((news) => sentencesAbout(oneTable(news, after), cause).removed),
    ...changed.map((news) => sentencesAbout(news, cause).changed),
    ...added.map((news) => sentencesAbout(oneTable(news, before), cause).added),
  ].join(" ");
}

/**
 * @param {Game} before
 * @param {Game} after
 */
function describeMoves(before, after) {
  const times = new Map(before.rounds.map(({ key, data }) => [key, data.entered]));
  const count = after.rounds.filter(({ key, data }) => times.has(key) && times.get(key) !== data.entered).length;
  const isMoved = count > 0 && wayFor(after).isRunningTally;
  return isMoved && ngettext("%(num)s round has moved to another evening.", "%(num)s rounds have moved to another evening.", count);
}

/**
 * @param {Game} game
 * @param {(round: KeyedRound) => boolean} isNews
 * @returns {RoundNews[]}
 */
function newsOf(game, isNews) {
  const { rounds, players } = game;
  return rounds.flatMap((keyed, index) => {
    if (!isNews(keyed)) return [];
    const round = describeRound(keyed.data, shownNames(players));
    return [{ number: positionAt(game, index), round, data: keyed.data, isLast: index === rounds.length - 1 }];
  });
}

/**
 * @param {RoundNews} news
 * @param {Cause} cause
 */
function sentencesAbout({ isLast, number, round }, cause) {
  const values = { number, round };
  if (cause === "other") {
    return {
      added: isLast ? _("Round %(number)d was entered on another phone: %(round)s.", values) : _("Round %(number)d was inserted on another phone: %(round)s.", values),
      removed: _("Round %(number)d was removed on another phone: %(round)s.", values),
      changed: _("Round %(number)d was corrected on another phone, to: %(round)s.", values),
    };
  }
  return {
    added: cause === "own" ? _("Inserted round %(number)d: %(round)s.", values) : _("Put back round %(number)d: %(round)s.", values),
    removed: cause === "undo" ? _("Took back round %(number)d: %(round)s.", values) : _("Deleted round %(number)d: %(round)s. Undo brings it back.", values),
    changed: cause === "undo" ? _("Took back the change to round %(number)d. It is again: %(round)s.", values) : _("Round %(number)d is now: %(round)s.", values),
  };
}

/**
 * @param {Game} before
 * @param {Game} after
 * @param {Cause} cause
 */
function describeDeal({ deal: old }, after, cause) {
  const { deal } = after;
  const names = shownNames(after.players);
  const tookBack = (/** @type {string} */ change) =>
    cause === "other" ? _("Taken back on another phone: %(change)s.", { change }) : _("Took back: %(change)s.", { change });
  const [oldPlay, play] = [old, deal].map(({ finished }) => Object.values(finished ?? {})[0]);
  if (play && !(oldPlay && isSameResult(oldPlay, play))) {
    return _("One table has finished: %(round)s.", { round: describeRound(play, names) });
  }
  if (oldPlay && !play) return tookBack(describeRound(oldPlay, names));
  for (const table of ["0", "1"]) {
    const [oldUpcard, upcard] = [old.upcards?.[table], deal.upcards?.[table]];
    if (upcard && !isSameValue(oldUpcard, upcard)) {
      const { tables } = scoreGame(after).seating;
      const values = { card: describeUpcard(upcard), table: describeVersus(tables[Number(table)].map((seat) => names[seat])) };
      return tables.length > 1 ? _("At %(table)s, the upcard is %(card)s.", values) : _("The upcard is %(card)s.", values);
    }
    if (oldUpcard && !upcard) return tookBack(_("upcard %(card)s", { card: describeUpcard(oldUpcard) }));
  }
  if (isSameValue(old.seating, deal.seating)) return "";
  return _("Now playing: %(tables)s.", { tables: describeTables(scoreGame(after).seating, names) });
}

/**
 * @param {Game} before
 * @param {Game} after
 * @param {boolean} withRound If true, a new date is not reported, since a first round sets it.
 */
function describeDetails(before, after, withRound) {
  const differs = (/** @type {keyof Game} */ name) => !isSameValue(before[name], after[name]);
  const sentences = [];
  const { played, winner } = scoreGame(after).standing;
  const isCounted = winner !== null && after.rules.round_limit === played && scoreGame(before).standing.winner === null;
  const isCountedNoMore = winner === null && before.rules.round_limit === scoreGame(before).standing.played && isSameValue(after.rules, { ...before.rules, round_limit: after.rules.round_limit });
  if (differs("rules") && isCounted) {
    sentences.push(_("The game is counted as it stands."));
  } else if (differs("rules") && !isCountedNoMore) {
    const [old, brief] = [before, after].map(rulesInBrief);
    const news = brief.filter((phrase) => !old.includes(phrase));
    sentences.push(_("The house rules have changed: %(rules)s.", { rules: (news.length ? news : brief).join(", ") }));
  }
  if (differs("opening")) sentences.push(_("The opening totals have changed."));
  if (differs("first_dealer")) sentences.push(_("%(name)s dealt first.", { name: after.players[after.first_dealer] }));
  if (differs("abandoned")) sentences.push(after.abandoned ? _("The game is abandoned, and counts as nobody's win.") : _("The game was resumed."));
  if (differs("date") && !withRound) sentences.push(_("The date is now %(date)s.", { date: describeDay(after.date) }));
  if (differs("note")) sentences.push(_("The note has changed."));
  return sentences;
}

/** @param {Game} game One whose players are in another game now. */
export function describeMovingOn({ next_is_earlier: isEarlier }) {
  return isEarlier ? _("These players are back in an earlier game.") : _("These players have begun a new game.");
}

/**
 * What one phone has set, where two differ, such as its date or its house rules.
 * @param {Clash} clash
 * @param {Game} game
 * @param {Game} other
 */
export function describeClash(clash, game, other) {
  if (clash === "date") return describeDay(game.date);
  if (clash === "note") return _("note “%(note)s”", { note: game.note });
  if (clash === "rules") return rulesInBrief(game).filter((phrase) => !rulesInBrief(other).includes(phrase)).join(", ") || _("the usual rule");
  const way = wayFor(game);
  const totals = openingTotals(game, way).map((total, side) => named(nameOf(game.players, way.sides[side]), total));
  return _("from paper, %(totals)s", { totals: totals.join(", ") });
}

export function describeReseating() {
  return _("The organiser changed this table meanwhile. Its rounds are kept, and the organiser can count a finished game.");
}
