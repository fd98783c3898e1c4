// Which evening? scorekeeper/gin/evenings.py gives the same answers.
import { localTime } from "../../shared/dom.js";
import { _ } from "../../shared/i18n.js";

export const DAY_MS = 24 * 3600_000;
const EVENING_ENDS_AT = 5;
const FIRST_YEAR = 1900;
const EARLIEST_TIME = Date.UTC(2020, 0);
const FURTHEST_AHEAD_MS = 366 * DAY_MS;

/** What to add to this phone's clock, if that is plainly wrong. */
let clockErrorMs = 0;

/** @param {number} serversTime In milliseconds. */
export function checkClock(serversTime) {
  const isWrong = Date.now() < EARLIEST_TIME || Date.now() > serversTime + FURTHEST_AHEAD_MS;
  if (serversTime >= EARLIEST_TIME) clockErrorMs = isWrong ? serversTime - Date.now() : 0;
}

export function playersNow() {
  return localTime(new Date(Date.now() + clockErrorMs));
}

/** @param {string} [time] By the players' clock. */
export function eveningOf(time = playersNow()) {
  return new Date(Date.parse(`${time.slice(0, 19)}Z`) - EVENING_ENDS_AT * 3600_000).toISOString().slice(0, 10);
}

/** @param {Round} round */
export function eveningOfRound({ entered }) {
  return entered ? eveningOf(entered) : "";
}

/** @param {string} day */
export function dayBefore(day) {
  return new Date(Date.parse(day) - DAY_MS).toISOString().slice(0, 10);
}

/**
 * The same time of day on another evening: 01:30 on Monday's evening is on Tuesday.
 * @param {string} evening
 * @param {string} [time]
 */
export function timeOnEvening(evening, time = `${evening}T20:00:00`) {
  const shift = Date.parse(evening) - Date.parse(eveningOf(time));
  return new Date(Date.parse(`${time.slice(0, 19)}Z`) + shift).toISOString().slice(0, 19);
}

/**
 * A date field gives a year that was typed as 26 as 0026. It means the last such year, up to next year.
 * @param {string} day
 */
export function withCentury(day) {
  const latest = parseInt(playersNow(), 10) + 1;
  return day.replace(/^00(\d\d)/, (year) => String(latest - ((latest - Number(year)) % 100)));
}

/** @param {string} day */
export function faultOfDay(day) {
  if (!day) return _("Enter a whole date.");
  const year = parseInt(day, 10);
  return year >= FIRST_YEAR && year <= parseInt(playersNow(), 10) + 1 ? "" : _("The year %(year)d looks like a slip. Check it.", { year });
}

/** @param {Game} game */
export function lastEveningOf({ rounds, date }) {
  const entered = rounds.at(-1)?.data.entered;
  return entered ? eveningOf(entered) : date;
}
