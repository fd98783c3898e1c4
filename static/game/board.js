// The title and the totals, as templates/game/board.html draws them.
import { find, findAll, write } from "../shared/dom.js";
import { seatingOf } from "./scoring.js";
import { counted, figure, sideName } from "./words.js";

export function drawBoard(game, standing) {
  const { winner, columns } = standing;
  const { dealer, tables } = seatingOf(standing);
  const { target, scoring } = game.rules;
  const playing = winner === null && !game.abandoned;
  let title = playing ? `Round ${standing.entered + 1} · ${game.goal}` : "Abandoned";
  if (winner !== null && !game.abandoned) {
    const wins = game.sides[winner][1] ? "win" : "wins";
    title = `${sideName(game, winner)} ${wins} in ${counted(standing.played, "round")}`;
  }
  write(find("h1"), title);

  findAll("#board li").forEach((card, side) => {
    const seats = game.sides[side];
    let badge = side === winner && !game.abandoned ? "winner" : "";
    if (playing && seats.includes(dealer)) badge = seats[1] ? `deal: ${game.players[dealer]}` : "deals";
    if (playing && !tables.flat().includes(seats[0])) badge = "sits out";
    write(find(".badge", card), badge);

    findAll(".column", card).forEach((cell, index) => {
      const column = columns[index];
      const total = column.totals[side];
      const closed = column.winner !== null;
      let note = playing && target && total < target ? `needs ${target - total}` : "";
      if (note && scoring === "penalty" && total < 0 && total > -target) note = `${target + total} to −${target}`;
      if (closed) note = columns[1] ? (column.winner === side ? "won ✓" : "closed") : "";
      cell.classList.toggle("closed", closed);
      find("strong", cell).className = figure(total).length > 3 ? "long" : "";
      write(find("strong", cell), figure(total));
      write(find("small", cell), note);
      if (target) find("progress", cell).value = total;
    });
  });
}
