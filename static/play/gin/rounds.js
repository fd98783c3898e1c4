// What can be said of a round without its game's rules.

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/**
 * @param {number[]} numbers
 * @returns {number | null} the index of the highest, unless that is shared
 */
export function soleLeader(numbers) {
  const best = Math.max(...numbers);
  return numbers.indexOf(best) === numbers.lastIndexOf(best) ? numbers.indexOf(best) : null;
}

/**
 * A gin's JSON leaves out the knocker's count of 0.
 * @param {Partial<Round>} play
 * @returns {BySeat}
 */
export function countsOf(play) {
  return play.by === undefined ? {} : { [play.by]: 0, ...play.deadwood };
}

/** @param {Partial<Round>} play */
export function seatsOf(play) {
  return Object.keys(countsOf(play)).map(Number);
}

/** @param {Partial<Round>} play */
export function opponentsOf(play) {
  return seatsOf(play).filter((seat) => seat !== play.by);
}

/** @param {Partial<Round>} play */
export function knockCount(play) {
  return countsOf(play)[play.by ?? 0];
}

/**
 * @param {Partial<Round>} play
 * @returns {Upcard | undefined}
 */
export function upcardOf({ upcard, spade }) {
  if (upcard === undefined) return undefined;
  return spade ? { upcard, spade } : { upcard };
}

/**
 * @template {Partial<Round>} T
 * @param {T} play
 * @param {Upcard | undefined} upcard
 * @returns {T}
 */
export function withUpcard(play, upcard) {
  return upcard ? { ...play, upcard: upcard.upcard, spade: upcard.spade } : play;
}

/**
 * Compares values as JSON, ignoring the order of keys.
 * @param {unknown} first
 * @param {unknown} second
 */
export function isSameValue(first, second) {
  return sortedJson(first) === sortedJson(second);
}

/** @param {unknown} data */
export function sortedJson(data) {
  /** @type {(key: string, value: any) => any} */
  const inOrder = (key, value) => {
    if (!value || typeof value !== "object" || Array.isArray(value)) return value;
    return Object.fromEntries(Object.keys(value).sort().map((name) => [name, value[name]]));
  };
  return JSON.stringify(data, inOrder);
}

/**
 * Whether the same was entered for both, whatever cards, seating or time they carry.
 * @param {Round} first
 * @param {Round} second
 */
export function isSameResult(first, second) {
  return first === second || isSameValue(essence(first), essence(second));
}

/**
 * The round with each player in another seat.
 * @template {Partial<Round>} T
 * @param {T} round
 * @param {(seat: number) => number} moved
 * @returns {T}
 */
export function reseated(round, moved) {
  /** @type {<V>(values: Record<string, V> | undefined) => Record<string, V> | undefined} */
  const bySeat = (values) =>
    values && Object.fromEntries(Object.entries(values).map(([seat, value]) => [moved(Number(seat)), value]));
  return {
    ...round,
    by: round.by === undefined ? undefined : moved(round.by),
    deadwood: bySeat(round.deadwood),
    points: bySeat(round.points),
    boxes: bySeat(round.boxes),
    hands: bySeat(round.hands),
    cards: round.cards && { ...round.cards, hands: bySeat(round.cards.hands) },
    tables: round.tables && inTableOrder(round.tables.map((play) => reseated(play, moved))),
    seating: undefined,
  };
}

/**
 * Seat 0 plays at the first table. A draw names nobody, and takes the place that is left.
 * @param {Round[]} plays
 */
function inTableOrder(plays) {
  const place = (/** @type {Round} */ play) => (play.by === undefined ? 0.5 : Math.min(...seatsOf(play)));
  return plays.sort((one, other) => place(one) - place(other));
}

/**
 * @param {Round} round
 * @returns {unknown[]}
 */
function essence(round) {
  const points = Object.entries(round.points ?? {}).filter(([, amount]) => amount);
  const played = [round.outcome, round.by, countsOf(round), upcardOf(round), round.hands];
  return [...played, points, round.boxes, Boolean(round.correction), round.tables?.map(essence)];
}
