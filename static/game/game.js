// The game page: joins the entry panel, the outbox and the server.
import { useDevice } from "../install/device.js";
import { find, stampLocalTime } from "../shared/dom.js";
import { releaseOf } from "../shared/polling.js";
import { drawBoard } from "./board.js";
import { downloadGame } from "./download.js";
import { openEntry } from "./entry.js";
import { ignoreDoubleTaps, listenToKeyboard } from "./input.js";
import { openOutbox, provisional } from "./outbox.js";
import { drawPanel } from "./panel.js";
import { startSync } from "./sync.js";
import { drawWaiting } from "./waiting.js";
import { describeEntry } from "./words.js";

const loaded = JSON.parse(find("#state").textContent);
// `trouble` passes by itself. `gone` is a link that no longer works. `undone` is for Redo.
const page = { game: loaded, notice: loaded.notice, trouble: "", gone: "", undone: null };
const updateDevice = isSecureContext ? useDevice(page) : null;
const outbox = openOutbox(loaded.uid);
const current = () => ({ game: page.game, ...provisional(page.game, outbox.all()) });
const entry = openEntry(loaded.uid, current, enter);
const sync = startSync(page, outbox, () => {
  draw();
  moveOn();
});

function enter(newEntry) {
  outbox.add(newEntry);
  page.notice = page.undone = null;
  find("#sheet").scrollTop = find("#sheet").scrollHeight;
  sync.hurry();
}

function draw() {
  const { game, standing } = current();
  const entries = outbox.all();
  drawBoard(game, standing);
  drawPanel(game, standing, entry.read());
  drawWaiting(page, entries);
  find("#panel").hidden = Boolean(page.gone);
  find("#undo").disabled = !game.undo && entries.every(({ withdrawn }) => withdrawn);
  find("#rematch").disabled = entries.length > 0;
  updateDevice?.(page.gone ? "gone" : standing.winner === null && !game.abandoned ? "playing" : "over");
}

// To a rematch or a new release, once nothing on this page is left to save.
function moveOn() {
  if (outbox.all().length) return;
  if (page.game.rematch && page.game.rematch !== loaded.rematch && !history.state && !entry.read().round) {
    history.replaceState("left", "");
    location.assign(page.game.rematch);
  } else if (releaseOf(page.game.pulse) !== releaseOf(loaded.pulse)) {
    location.reload();
  }
}

function takeBack(change) {
  if (page.trouble) page.notice = "A saved round can be taken back only with a connection.";
  else sync.takeBack(change);
}

const actions = {
  ...entry.keys,
  undo() {
    page.undone = outbox.undo();
    if (!page.undone) return takeBack(page.game.undo);
    page.notice = `Took back: ${describeEntry(page.game, page.undone)}.`;
    sync.hurry();
  },
  redo() {
    if (page.undone) enter({ ...page.undone, sent: false, refusal: null });
    else takeBack(page.game.redo);
  },
  choice(json) {
    const [refused] = outbox.all();
    const changes = JSON.parse(json);
    // An undo that the server refuses leaves nothing more to take back.
    if (changes.withdrawn && refused.withdrawn) outbox.remove(refused);
    else outbox.amend(refused, { ...changes, refusal: null, sent: false });
    sync.hurry();
  },
  download: () => downloadGame(page.game, outbox.all()),
};

addEventListener("click", (event) => {
  const control = event.target.closest("a:not([download]), button");
  const action = control && actions[control.dataset.do || control.name];
  if (!event.target.closest("summary, label")) find("details").open = false;
  if (action) {
    action(control.value);
  } else if (control && page.trouble) {
    // Leaving would trade this working page for the browser's error page.
    page.notice = "That needs a connection.";
  } else {
    return;
  }
  event.preventDefault();
  draw();
});

addEventListener("submit", (event) => {
  stampLocalTime(event.target);
  history.replaceState("left", "");
});

addEventListener("beforeunload", (event) => {
  if (!outbox.all().length) return;
  event.preventDefault();
  event.returnValue = true;
});

if (location.hash) {
  try {
    entry.carry(JSON.parse(decodeURIComponent(location.hash.slice(1))));
  } catch {
    // Not counts from the cards page, so there is nothing to carry.
  }
  history.replaceState(null, "", location.pathname);
}

ignoreDoubleTaps();
listenToKeyboard();
find("#download").hidden = false;
draw();
