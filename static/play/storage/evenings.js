// Which evening? scorekeeper/gin/evenings.py gives the same answers.
import { localTime } from "../../shared/dom.js";

export const DAY_MS = 24 * 3600_000;
const EVENING_ENDS_AT = 5;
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
