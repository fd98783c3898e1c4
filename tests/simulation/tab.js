// One tab of the play screen, with its real state, sync, merging and views, and no page to draw on.
// It starts as static/play/screen.js does. A person reads and presses what the views describe.
import { arriveWithFacts, followAddress } from "../../static/play/actions/arriving.js";
import { useEdition } from "../../static/play/actions/edition.js";
import { place } from "../../static/play/actions/navigation.js";
import { openGame } from "../../static/play/actions/open_game.js";
import { scoreGame } from "../../static/play/gin/sheet.js";
import { asDecimal, debtsBetweenParties } from "../../static/play/gin/stakes.js";
import { gameInView, screenView } from "../../static/play/pages/current_page.js";
import { Connection } from "../../static/play/server/connection.js";
import { editionWithServer } from "../../static/play/server/server_edition.js";
import { eveningOf } from "../../static/play/storage/evenings.js";
import { allHeld, currentGame, hasUnsaved, unsavedGames } from "../../static/play/storage/held_games.js";
import { comparisonOf } from "../../static/play/sync/adopting.js";

const simulatedConnection = new Connection("any", () => {});
simulatedConnection.keepFiles = () => {};
useEdition(editionWithServer(simulatedConnection));

function shownElements() {
  const all = (view) => (typeof view === "string" ? [] : [view, ...view.children.flatMap(all)]);
  return screenView(gameInView(), unsavedGames()).flatMap(all);
}

const shownText = (view) => (typeof view === "string" ? view : view.children.map(shownText).join(""));
const accessibleName = (view) => view.props["aria-label"] ?? shownText(view);
const sheetOf = (game) => ({ ...game, rounds: game.rounds.map(({ data }) => data), history: undefined });
const shownFields = () => shownElements().filter((view) => view.props.name);

globalThis.tab = {
  arrive(facts) {
    if (facts) arriveWithFacts(facts);
    followAddress();
  },

  follow(fragment) {
    location.hash = fragment;
    followAddress({ isChosen: true });
  },

  takeTurn: () => simulatedConnection.takeTurn(),

  // Each name is a button's whole name, or its start if it ends in an ellipsis.
  press(...names) {
    for (const name of names) {
      const isIt = (shown) => (name.endsWith("…") ? shown.startsWith(name.slice(0, -1)) : shown === name);
      const key = shownElements().find((view) => view.tag === "button" && !view.props.disabled && isIt(accessibleName(view)));
      if (!key) throw new Error(`No button "${name}" in: ${shownText(shownElements()[0])}`);
      const menuItem = shownElements().find((view) => view.tag === "li" && view.children.some((child) => child.tag && isIt(accessibleName(child))));
      key.props.onclick();
      menuItem?.props.onclick?.();
    }
  },

  async submit(texts) {
    for (const [name, value] of Object.entries(texts)) shownFields().find((view) => view.props.name === name).props.oninput({ target: { value } });
    await shownElements().find((view) => view.tag === "form").props.onsubmit({ preventDefault() {} });
  },

  look() {
    const elements = shownElements();
    const open = place.view === "game" ? openGame() : null;
    const comparison = open && comparisonOf(open.held);
    const textOf = (isIt) => elements.filter(isIt).map(shownText).join(" ");
    return {
      uid: open?.game.uid,
      game: open && sheetOf(open.game),
      tables: open?.sheet.seating.tables.map((seats) => seats.map((seat) => open.game.players[seat])),
      is_half_entered: Boolean(open?.game.deal.finished),
      fields: shownFields().map((view) => view.props.name),
      is_won: open?.sheet.standing.winner !== null,
      text: shownText(elements[0]),
      question: textOf((view) => view.props.class === "question"),
      notice: textOf((view) => view.props.id === "notice"),
      buttons: elements.filter((view) => view.tag === "button" && !view.props.disabled).map(accessibleName),
      sheets: comparison && [sheetOf(comparison.mine), sheetOf(comparison.theirs)],
    };
  },

  // What the screen works out for a two-player game: points and money by seat, on each of its evenings.
  figures(game) {
    const sheet = scoreGame(game);
    const worth = (debts) => [0, 1].map((seat) => debts.reduce((total, { payee, amount }) => total + (payee[0] === seat ? 1 : -1) * Number(asDecimal(amount)), 0));
    const partOf = (evening, rounds) => {
      const part = scoreGame({ ...game, rounds, opening: sheet.way.isRunningTally ? {} : game.opening });
      return [evening, part.standing.columns[0].totals, worth(game.abandoned ? [] : debtsBetweenParties(part))];
    };
    const isByRound = sheet.way.isRunningTally && game.rounds.length > 0;
    const parts = isByRound ? game.rounds.map((round) => partOf(eveningOf(round.data.entered), [round])) : [partOf(game.date, game.rounds)];
    return { players: game.players, winner: game.abandoned ? null : sheet.standing.winner, parts };
  },

  held: () => allHeld().map((held) => ({ ...sheetOf(currentGame(held)), is_unsaved: hasUnsaved(held) })),
};
