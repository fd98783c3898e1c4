// The pocket edition's Stats: who is ahead, and two sides line by line and by month, as templates/stats/ has them.
import { _, figure, ngettext } from "../../shared/i18n.js";
import { pageState } from "../../play/actions/navigation.js";
import { sum } from "../../play/gin/rounds.js";
import { pageFrame } from "../../play/pages/page_parts.js";
import { render } from "../../play/running.js";
import { areSwapped, standingOverall } from "../../play/storage/standings.js";
import { lineupOf, newestFirst } from "../../play/storage/summaries.js";
import { h, playerName } from "../../play/views/element.js";
import { fieldView } from "../../play/views/fields.js";
import { cardOfStanding, standingView } from "../../play/views/standing_view.js";
import { sendButton } from "../../play/views/win_view.js";
import { nameOf } from "../../play/words/names.js";
import { describeDay, describeVersus } from "../../play/words/round_words.js";
import { readArchive } from "../archive.js";
import { archive, pocketSummaries, unlessRefused, winsInPocket } from "../keeping.js";
import { gameOf } from "../saved_games.js";
import { rivalryOf } from "./rivalry.js";

/** @typedef {ReturnType<typeof rivalryOf>} Rivalry */

export function standingInPocket() {
  return standingOverall(liveGames(), archive.earlierRecords);
}

export function statsPage() {
  const overall = standingInPocket();
  if (!overall) return pageFrame({ title: _("Stats") }, [archive.summaries && h("p", {}, _("Nothing to count yet. Play a game, and the figures appear here."))]);
  const page = pageState("stats", () => ({ chosen: "" }));
  const lineups = mostPlayed();
  const games = lineups.find(([game]) => lineupOf(game) === page.chosen) ?? lineups[0];
  const options = lineups.map(([game]) => [lineupOf(game), describeVersus(shownSides(game).names)]);
  const aside = sendButton(cardOfStanding(overall, _("All time")), _("Send"), { class: "aside", "aria-label": _("Send result") });
  const isOfMore = overall.names.length > 2;
  return pageFrame({ title: _("Stats"), aside, hero: h("div", { class: "hero" }, h("div", { class: "on-felt" }, standingView(overall))) }, [
    games && isOfMore && fieldView({ name: "pair", label: _("Head to head"), value: lineupOf(games[0]), options, change: (lineup) => (page.chosen = lineup) }),
    games && headToHeadView(games, isOfMore),
  ]);
}

function liveGames() {
  return (pocketSummaries() ?? []).filter(({ deleted }) => !deleted);
}

/** @returns {Summary[][]} the games of each lineup of two sides, oldest first */
function mostPlayed() {
  /** @type {Map<string, Summary[]>} */
  const lineups = new Map();
  for (const summary of liveGames().filter(({ sides }) => sides.length === 2).sort(newestFirst)) {
    if (!lineups.has(lineupOf(summary))) lineups.set(lineupOf(summary), []);
    lineups.get(lineupOf(summary))?.unshift(summary);
  }
  return [...lineups.values()].sort((one, other) => other.length - one.length);
}

/** @param {Summary} summary */
function shownSides({ players, sides, sideKeys }) {
  const order = areSwapped(players) ? [1, 0] : [0, 1];
  return { order, names: order.map((side) => nameOf(players, sides[side])), keys: order.map((side) => sideKeys[side]) };
}

/**
 * The summaries lack the gins and the final tallies, so the whole games are read, once for each write.
 * @param {Summary[]} games
 * @param {string[]} sideKeys
 */
function rivalryIfRead(games, sideKeys) {
  return pageState(`rivalry ${sideKeys} ${archive.lastWrite}`, () => {
    const state = { rivalry: /** @type {Rivalry | undefined} */ (undefined) };
    unlessRefused(async () => {
      const read = await readArchive(games.map(({ uid }) => uid));
      state.rivalry = rivalryOf(read.games.map(gameOf), sideKeys);
    }).then(render);
    return state;
  }).rivalry;
}

/**
 * @param {Summary[]} games
 * @param {boolean} hasOwnStanding
 */
function headToHeadView(games, hasOwnStanding) {
  const { order, names, keys } = shownSides(games[0]);
  const rivalry = rivalryIfRead(games, keys);
  if (!rivalry) return false;
  const { allTime = [] } = winsInPocket(games[0]);
  const wins = order.map((side) => allTime[side]);
  const [first, other] = wins.map((count, side) => count - rivalry.wins[side]);
  const earlier = ngettext("With %(num)s game to %(other)s won on paper.", "With %(num)s games to %(other)s won on paper.", first, { other });
  return [
    hasOwnStanding && h("div", { class: "own-standing" }, standingView(sum(wins) ? { names, figures: wins } : { names, figures: rivalry.points, isPoints: true })),
    first + other > 0 && h("p", { class: "soft earlier" }, earlier),
    h("ul", { class: "compared" }, rivalry.lines.map((line) => comparedView(line, names))),
    ...(rivalry.months.length ? monthsView(rivalry.months, names) : []),
  ];
}

/**
 * @param {import("./rivalry.js").ComparedLine} line
 * @param {string[]} names
 */
function comparedView({ label, scoring, amounts, hasBar }, names) {
  const [first, second] = amounts.map((amount) => Math.max(amount, 0));
  const share = first + second ? Math.round((100 * first) / (first + second)) : 50;
  const bars = [h("rect", { class: "p1", x: `${share + 0.5}%`, width: "100%", height: "100%" }), h("rect", { class: "p0", x: "-0.5%", width: `${share}%`, height: "100%" })];
  return h(
    "li",
    {},
    h("span", {}, label, scoring && [" ", h("small", {}, scoring)]),
    amounts.map((amount, side) => h("b", {}, h("span", { class: "spoken" }, playerName(names[side])), " ", figure(amount))),
    hasBar && h("svg", { "aria-hidden": true }, bars),
  );
}

/**
 * @param {Rivalry["months"]} months
 * @param {string[]} names
 */
function monthsView(months, names) {
  const most = Math.max(...months.flatMap(({ wins }) => wins));
  const title = (/** @type {string} */ month) => describeDay(`${month}-01`, { month: "long", year: "numeric" });
  const shapes = months.flatMap(({ month, wins }, index) => {
    const left = 28 * index + 3;
    const bars = (sum(wins) ? wins : []).flatMap((count, side) => {
      const [x, height] = [left + 11 * side, (56 * count) / most];
      return [h("rect", { class: `p${side}`, x, y: 70 - height, width: 10, height, rx: 2 }), h("text", { class: "count", x: x + 5, y: 67 - height }, count)];
    });
    return [...bars, h("text", { x: left + 11, y: 84 }, describeDay(`${month}-01`, { month: "narrow" }))];
  });
  const spoken = months.filter(({ wins }) => sum(wins)).map(({ month, wins }) => h("li", {}, `${title(month)}: `, playerName(names[0]), ` ${wins[0]}, `, playerName(names[1]), ` ${wins[1]}`));
  return [
    h("h2", {}, _("Games won, by month")),
    h("p", { class: "soft" }, _("%(first)s to %(last)s", { first: title(months[0].month), last: title(months[months.length - 1].month) })),
    h("svg", { class: "months", viewBox: "0 0 336 88", "aria-hidden": true }, shapes),
    h("ul", { class: "spoken" }, spoken),
  ];
}
