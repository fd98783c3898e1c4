// What a copy will change, in words. scorekeeper/wording/copy_words.py says the same.
import { _, figure, ngettext } from "../../shared/i18n.js";
import { scoreGame } from "../../play/gin/sheet.js";
import { describeSides } from "../../play/pages/games_page.js";
import { summaryOf } from "../../play/storage/summaries.js";
import { describeDay, named } from "../../play/words/round_words.js";
import { describeGoal } from "../../play/words/rule_words.js";
import { differingDetails, haveSameRounds } from "./merging_versions.js";

/** @import { Version } from "./versions.js" */
/** @import { CopyAnswer, Effect, Plan } from "./planning.js" */
/** @typedef {{title: string, lines: string[]}} CopyNews */

const MAX_NEWS_LINES = 20;

/** @param {CopyAnswer} answer */
export function describeCopyAnswer(answer) {
  return {
    both: _("Keep both, as two games"),
    all: _("One game, with the rounds of both"),
    here: _("Keep only the one here"),
    file: _("Keep only the file's"),
    bring_back: _("Bring it back"),
  }[answer];
}

/**
 * All that changes without a question.
 * @param {Plan} plan
 * @returns {CopyNews[]}
 */
export function describeCopyNews(plan) {
  /** @param {Effect} wanted */
  const changesOf = (wanted) =>
    plan.outcomes.flatMap(({ own, result, effect, answers }) => (effect === wanted && result.game && !answers ? [[own?.game ? own : result, result]] : []));
  const news = [];
  const added = changesOf("new");
  if (added.length) {
    const dates = added.flatMap(([, { game }]) => game?.date || []).sort();
    const span = [...new Set([...dates.slice(0, 1), ...dates.slice(-1)])].map((date) => describeDay(date)).join(" – ");
    news.push({ title: ngettext("%(num)s new game", "%(num)s new games", added.length), lines: span ? [span] : [] });
  }
  /** @type {[Effect, (count: number) => string][]} */
  const titles = [
    ["extended", (count) => ngettext("%(num)s game has more rounds", "%(num)s games have more rounds", count)],
    ["corrected", (count) => ngettext("%(num)s game was corrected", "%(num)s games were corrected", count)],
    ["deleted", (count) => ngettext("%(num)s game was deleted, and goes to the bin", "%(num)s games were deleted, and go to the bin", count)],
    ["restored", (count) => ngettext("%(num)s game comes back from the bin", "%(num)s games come back from the bin", count)],
  ];
  for (const [effect, titleFor] of titles) {
    const games = changesOf(effect);
    const lines = games.slice(0, MAX_NEWS_LINES).map(([before, after]) => describeGameChange(before, after));
    if (games.length) news.push({ title: titleFor(games.length), lines: games.length > MAX_NEWS_LINES ? [...lines, "…"] : lines });
  }
  return [...news, ...newsOfPlayers(plan)];
}

/**
 * @param {Plan} plan
 * @returns {(CopyNews & {number: number, answers: CopyAnswer[]})[]} `number` is the game's index in the file.
 */
export function describeCopyQuestions({ outcomes, filed }) {
  return outcomes.flatMap(({ rival, answers }, number) => {
    const { game } = filed.games[number];
    if (!answers || !game) return [];
    if (!rival?.game) return { number, answers, title: _("This game was deleted here, and stays deleted"), lines: [describeVersion(game)] };
    const lines = [_("Here: %(game)s", { game: describeVersion(rival.game) }), _("In the file: %(game)s", { game: describeVersion(game) })];
    return { number, answers, title: _("This game has two versions"), lines };
  });
}

/**
 * @param {Plan} plan
 * @returns {CopyNews[]}
 */
function newsOfPlayers({ roster, changedRecords }) {
  const names = roster.before.map(({ name }) => ({ old: name, new: roster.player(roster.numberHere(name)).name }));
  return [
    ...names.filter((name) => name.old !== name.new).map((name) => ({ title: _("%(old)s is now %(new)s", name), lines: [] })),
    ...changedRecords.map(({ wins }) => ({ title: _("Games won on paper"), lines: [wins.map(([name, count]) => named(name, figure(count))).join(", ")] })),
  ];
}

/**
 * @param {Version} own
 * @param {Version} result
 */
function describeGameChange(own, result) {
  const [before, after] = /** @type {Game[]} */ ([own.game, result.game]);
  const [old, now] = [before, after].map(describeGameTotals);
  const details = differingDetails(own, result);
  const sentences = [
    `${old === now ? now : _("%(old)s is now %(new)s", { old, new: now })}.`,
    old === now && (details.includes("deal") || !haveSameRounds(own, result)) && _("The rounds have changed."),
    details.includes("rules") && _("The house rules have changed."),
    details.includes("abandoned") && (after.abandoned ? _("The game was abandoned.") : _("The game was resumed.")),
    details.includes("date") && _("The date is now %(date)s.", { date: describeDay(after.date) }),
    details.includes("note") && _("The note has changed."),
  ];
  return `${describeDay(before.date)} · ${sentences.filter(Boolean).join(" ")}`;
}

/** @param {Game} game */
function describeVersion(game) {
  const rounds = ngettext("%(num)s round", "%(num)s rounds", game.rounds.length);
  const length = game.rules.round_limit === 1 ? [] : [rounds, describeGoal(game.rules)];
  return [describeGameTotals(game), describeDay(game.date), ...length].join(" · ");
}

/** @param {Game} game */
function describeGameTotals(game) {
  return describeSides(summaryOf(scoreGame(game), 0));
}
