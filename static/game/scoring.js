// The arithmetic for previews and provisional totals. The server stays the authority, and
// tests/browser/test_scoring.py holds this equal to scorekeeper/gin. Rounds are the game file's
// JSON, with seat numbers in place of names.

export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
export const sideOf = (game, seat) => game.sides.findIndex((side) => side.includes(+seat));
export const seatingOf = (standing) => standing.deal.seating || standing.seating;

export function knockLimit(rules, upcard) {
  if (!rules.oklahoma || !upcard) return rules.knock_limit;
  return upcard.upcard === 1 && rules.ace_gin_only ? 0 : upcard.upcard;
}

export function scoreRound(game, round) {
  if (round.by !== undefined) return scoreGoingOut(game, round);
  let points = game.sides.map(() => 0);
  for (const seat in round.points) points[sideOf(game, seat)] += round.points[seat];
  for (const seat in round.hands) {
    const { runs, sets, deadwood } = round.hands[seat];
    points[seat] = 10 * runs + 5 * sets + (deadwood ? -deadwood : game.rules.gin_bonus);
  }
  let result = round.outcome;
  if (round.tables) {
    const scores = round.tables.map((play) => scoreRound(game, play).points);
    const lead = sum(scores.map(([ours, theirs]) => ours - theirs));
    points = [Math.max(lead, 0), Math.max(-lead, 0)];
    if (!lead) result = "draw";
  }
  const best = leader(points);
  return { result, points, winners: points[best] > 0 && !round.correction ? [best] : [] };
}

// The standing after an entry: an upcard, a seating, one table's result or a whole round.
export function afterEntry(game, standing, { table = 0, upcard, seating, round }) {
  const { deal } = standing;
  const dealt = (changes) => ({ ...standing, deal: { ...deal, ...changes } });
  if (upcard) return dealt({ upcards: { ...deal.upcards, [table]: upcard } });
  if (seating) return dealt({ seating: { ...seatingOf(standing), ...seating } });
  if (standing.seating.tables.length === 1 || round.points || round.tables) {
    return afterRound(game, standing, round);
  }
  const finished = { ...deal.finished, [table]: round };
  if (!finished[1 - table]) return dealt({ finished, seating: seatingOf(standing) });
  return afterRound(game, standing, { outcome: "tables", tables: [finished[0], finished[1]] });
}

const countsOf = (play) => ({ [play.by]: 0, ...play.deadwood });
const seatsOf = (play) => Object.keys(countsOf(play)).map(Number);

function leader(numbers) {
  const best = Math.max(...numbers);
  return numbers.indexOf(best) === numbers.lastIndexOf(best) ? numbers.indexOf(best) : null;
}

function scoreGoingOut(game, play) {
  const { rules } = game;
  const counts = countsOf(play);
  const mine = counts[play.by];
  const others = seatsOf(play).filter((seat) => seat !== play.by);
  const least = Math.min(...others.map((seat) => counts[seat]));
  const undercut = mine > 0 && (least < mine || (least === mine && rules.tie_undercuts));
  const result = undercut ? "undercut" : mine ? "knock" : play.outcome;
  const bonus = rules[`${result}_bonus`] ?? rules.gin_bonus;
  const seats = undercut ? others.filter((seat) => counts[seat] === least) : [play.by];
  const winners = seats.map((seat) => sideOf(game, seat));
  const factor = play.spade && rules.oklahoma && rules.spades_double ? 2 : 1;
  const points = game.sides.map(([seat], side) => {
    const won = winners.includes(side);
    if (rules.scoring === "classic") return won ? bonus + Math.abs(least - mine) : 0;
    return won ? bonus : (counts[seats[0]] - counts[seat]) * (mine ? 1 : 2);
  });
  return { result, points: points.map((amount) => amount * factor), winners };
}

function afterRound(game, before, round) {
  const { rules } = game;
  const after = { ...before, entered: before.entered + 1 };
  if (!round.correction) after.deal = {};
  if (before.winner !== null) return after;
  const score = scoreRound(game, round);
  if (!round.correction) {
    after.played++;
    after.seating = nextSeating(game, seatingOf(before), round, score);
  }
  let reached = 1;
  if (rules.hollywood) {
    const [side] = score.winners;
    const firstOpen = before.columns.findIndex((column) => column.winner === null);
    reached = side === undefined ? 0 : Math.min(Math.max(before.reach[side], firstOpen) + 1, 3);
    after.reach = before.reach.map((reach, other) => (other === side ? reached : reach));
  }
  after.columns = before.columns.map((column, index) =>
    index < reached && column.winner === null ? writeIn(rules, column, score, after.played) : column,
  );
  if (after.columns.every((column) => column.winner !== null)) {
    const finals = [0, 1].map((side) => sum(after.columns.map((c) => finalTally(rules, c, side))));
    after.winner = rules.hollywood ? (leader(finals) ?? after.columns[2].winner) : after.columns[0].winner;
  }
  return after;
}

function writeIn({ target, round_limit, scoring }, column, score, played) {
  const totals = column.totals.map((total, side) => total + score.points[side]);
  const boxes = column.boxes.map((won, side) => won + score.winners.includes(side));
  const reaches = (total) => total >= target || (scoring === "penalty" && total <= -target);
  const ended = (round_limit && played >= round_limit) || (target && totals.some(reaches));
  return { totals, boxes, winner: ended ? leader(totals) : null };
}

// For two sides only: it decides a Hollywood series.
function finalTally(rules, { totals, boxes, winner }, side) {
  const tally = totals[side] + rules.box_bonus * boxes[side];
  if (side !== winner) return tally;
  const doubled = {
    none: 0,
    double_game_bonus: rules.game_bonus,
    double_points: totals[side],
    double_everything: tally + rules.game_bonus,
  };
  const shutout = !boxes[1 - side] && totals[1 - side] <= 0;
  return tally + rules.game_bonus + (shutout ? doubled[rules.shutout] : 0);
}

function nextSeating({ way, players, rules }, seating, round, { result, winners }) {
  let { dealer, tables } = seating;
  const [winner] = winners;
  if (way === "three") {
    const pair = round.by === undefined ? tables[0] : seatsOf(round);
    const resting = 3 - sum(pair);
    return pair.includes(winner) ? { dealer: resting, tables: [[resting, winner].sort()] } : seating;
  }
  if (way === "partnership") {
    const played = round.tables?.find((play) => play.by !== undefined);
    const straight = sum(played ? seatsOf(played) : tables[0]) % 2 === 0;
    tables = straight ? [[0, 3], [1, 2]] : [[0, 2], [1, 3]];
  }
  if (result !== "draw") {
    const earned = { winner, loser: 1 - winner }[rules.next_dealer];
    const byResult = players.length === 2 && winners.length === 1 && earned !== undefined;
    dealer = byResult ? earned : (dealer + 1) % players.length;
  }
  return { dealer, tables };
}
