// The play screen. It renders itself from what the phone has stored, with or without a server.
import { keepCatalogue, keptCatalogue, useKeptCatalogue } from "../shared/catalogue.js";
import { find } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { store } from "../shared/storage.js";
import { listenToKeyboard } from "./device/keyboard.js";
import { stayAwakeWhile } from "./device/staying_awake.js";
import { ignoreDoubleTaps, preventPullToRefresh } from "./device/touches.js";
import { draftOf } from "./entry/draft.js";
import { Keys } from "./entry/keys.js";
import { hasUnsaved, isStorageFailing, loadHeld } from "./state/held_games.js";
import { goTo, onWantingSync, readAddress } from "./state/navigation.js";
import { adoptIfFree, openGame, ownGame, rememberGroup, state } from "./state/screen_state.js";
import { adoptGame } from "./sync/adopting.js";
import { Connection } from "./sync/connection.js";
import { oldEntryCount } from "./legacy/release_1_outbox.js";
import { keepDoing } from "./sync/requests.js";
import { afterEachEvent, fitWords, patch } from "./views/element.js";
import { screenView } from "./views/screen_view.js";
import { unsavedGames } from "./views/status_view.js";
import { describeVersus } from "./words/round_words.js";

/** @type {HTMLElement} */
const root = find("#screen");
let lastInView = "";

function render() {
  const open = state.view === "game" ? openGame() : null;
  const unsaved = unsavedGames();
  const hadFocus = find("#panel")?.contains(document.activeElement);
  patch(root, screenView(open, unsaved));
  fitWords(root);
  root.toggleAttribute("data-unsaved", unsaved.length + oldEntryCount() > 0);
  // Keyboards and screen readers carry on from the step that has taken the place of theirs.
  if (hadFocus && document.activeElement === document.body) find("#panel")?.focus({ preventScroll: true });
  showWhatMatters();
  const players = open && !state.group?.gone && describeVersus(open.way.sides.map((seats) => seats.map((seat) => open.game.players[seat]).join(" & ")));
  document.title = players ? `${players} · ${_("Gin Rummy")}` : _("Gin Rummy");
  stayAwakeWhile(Boolean(open && open.sheet.standing.winner === null && !open.game.abandoned));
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

/** A game's own page brings its facts along, which spares the screen a trip to the server. */
function takeOverGamePage() {
  const { group, game, notice } = JSON.parse(find("#facts").textContent);
  find("#plain").remove();
  rememberGroup(group);
  const held = loadHeld(game.uid);
  // Only a post can tell which waiting changes the server has, so those games are left to the first sync.
  if (!held || !(hasUnsaved(held) || game.skipped)) adoptGame(String(state.group?.tag), { status: 200, game });
  goTo(game.uid, { replace: true });
  state.notice = notice;
}

function followAddress() {
  const counted = readAddress();
  const own = ownGame();
  if (state.view === "game" && !state.uid && own) goTo(own, { replace: true });
  const open = openGame();
  if (open && state.view === "game") adoptIfFree(open.game);
  if (!counted) return;
  goTo(state.uid, { replace: true });
  try {
    if (open) new Keys(open, draftOf(open.sheet)).takeCounted(JSON.parse(decodeURIComponent(counted)));
  } catch {
    // The address was cut or typed by hand, and so there are no counts to take.
  }
}

function startScreen() {
  useKeptCatalogue();
  // Forbidden storage shows at the first write, and must be said before the first round.
  store("opened", Date.now());
  if (find("#facts")) takeOverGamePage();
  followAddress();
  afterEachEvent(render);
  render();

  const connection = new Connection(String(root.dataset.release), render);
  const takeTurnNow = keepDoing(() => connection.takeTurn());
  onWantingSync(takeTurnNow);

  addEventListener("popstate", () => {
    followAddress();
    render();
    takeTurnNow();
  });
  for (const name of ["storage", "resize"]) addEventListener(name, render);
  // Back can return to this page after the language or the game was changed on another.
  addEventListener("pageshow", (event) => event.persisted && connection.followLanguage());
  addEventListener("beforeunload", (event) => {
    // What waits is stored, but on plain HTTP with no server a reload cannot bring the screen back.
    const cannotReturn = state.connection === "offline" && !navigator.serviceWorker?.controller;
    if (unsavedGames().length && (cannotReturn || isStorageFailing())) event.preventDefault();
  });
  ignoreDoubleTaps();
  preventPullToRefresh();
  listenToKeyboard();
}

// A game's own page is fresh from the server. The screen's page may be a year old, so what the phone keeps comes first.
if (find("#facts") || !keptCatalogue()) keepCatalogue(document.documentElement).then(startScreen);
else startScreen();
