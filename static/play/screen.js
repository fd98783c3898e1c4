// The play screen. It renders itself from what the phone has stored, with or without a server.
import { keepCatalogue, keptCatalogue, useKeptCatalogue } from "../shared/catalogue.js";
import { find } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { stayAwakeWhile } from "../shared/staying_awake.js";
import { store } from "../shared/storage.js";
import { listenToKeyboard } from "./device/keyboard.js";
import { makeRoomForLastRound } from "./device/fitting.js";
import { acceptSlidingTaps, ignoreDoubleTaps, preventPullToRefresh } from "./device/touches.js";
import { oldEntryCount } from "./legacy/release_1_outbox.js";
import { arriveWithFacts, followAddress } from "./state/arriving.js";
import { isStorageFailing, unsavedGames } from "./state/held_games.js";
import { onWantingSync } from "./state/navigation.js";
import { prefers } from "./state/preferences.js";
import { openGame, state } from "./state/screen_state.js";
import { Connection } from "./sync/connection.js";
import { keepDoing } from "./sync/requests.js";
import { afterEachEvent, fitWords, patch } from "./views/element.js";
import { screenView } from "./views/screen_view.js";
import { QUIET_MS } from "./views/status_view.js";
import { describeVersus } from "./words/round_words.js";

/** @type {HTMLElement} */
const root = find("#screen");
let lastInView = "";

function render() {
  const open = state.view === "game" ? openGame() : null;
  const unsaved = unsavedGames();
  const hadFocus = document.activeElement?.closest("#panel, #notice");
  patch(root, screenView(open, unsaved));
  makeRoomForLastRound(root);
  fitWords(root);
  root.toggleAttribute("data-unsaved", unsaved.length + oldEntryCount() > 0);
  // Keyboards and screen readers carry on from the step that has taken the place of theirs.
  if (hadFocus && document.activeElement === document.body) find("#panel")?.focus({ preventScroll: true });
  showWhatMatters();
  const players = open && !state.group?.gone && describeVersus(open.way.sides.map((seats) => seats.map((seat) => open.game.players[seat]).join(" & ")));
  document.title = players ? `${players} · ${_("Gin Rummy")}` : _("Gin Rummy");
  stayAwakeWhile(Boolean(open && open.sheet.standing.winner === null && !open.game.abandoned && !prefers("sleeps")));
}

/** Scrolls to the round that is being corrected, or to a new last round. */
function showWhatMatters() {
  const row = find("#sheet .marked") ?? find("#sheet:not(.from-top) .rounds > li:last-child");
  const situation = row ? [row.textContent, find("#sheet").clientHeight].join() : "";
  if (situation !== lastInView && row) {
    const sheet = find("#sheet");
    const [inner, outer] = [row.getBoundingClientRect(), sheet.getBoundingClientRect()];
    sheet.scrollTop += Math.min(inner.top - outer.top, Math.max(inner.bottom - outer.bottom, 0));
  }
  lastInView = situation;
}

function startScreen() {
  useKeptCatalogue();
  // Forbidden storage shows at the first write, and must be said before the first round.
  store("opened", Date.now());
  if (find("#facts")) {
    arriveWithFacts(JSON.parse(find("#facts").textContent));
    find("#plain").remove();
  }
  followAddress();
  afterEachEvent(render);
  render();

  const connection = new Connection(String(root.dataset.release), render);
  const takeTurnNow = keepDoing(() => connection.takeTurn());
  onWantingSync(() => {
    // A request that hangs renders nothing, and the screen must still say what is not saved.
    setTimeout(render, QUIET_MS + 50);
    return takeTurnNow();
  });

  addEventListener("popstate", () => {
    followAddress({ isChosen: true });
    render();
    takeTurnNow();
  });
  for (const name of ["storage", "resize"]) addEventListener(name, render);
  for (const name of ["pointerdown", "touchmove", "wheel", "keydown"]) {
    addEventListener(name, () => (state.resultReadAt = Date.now()), { passive: true });
  }
  // Back can return to this page after the language or the game was changed on another.
  addEventListener("pageshow", (event) => event.persisted && connection.followLanguage());
  addEventListener("beforeunload", (event) => {
    // What waits is stored, but on plain HTTP with no server a reload cannot bring the screen back.
    const cannotReturn = state.connection === "offline" && !navigator.serviceWorker?.controller;
    if (unsavedGames().length && (cannotReturn || isStorageFailing())) event.preventDefault();
  });
  ignoreDoubleTaps();
  acceptSlidingTaps();
  preventPullToRefresh();
  listenToKeyboard();
}

// A game's own page is fresh from the server. The screen's page may be a year old, so what the phone keeps comes first.
if (find("#facts") || !keptCatalogue()) keepCatalogue(document.documentElement).then(startScreen);
else startScreen();
