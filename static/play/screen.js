// The play screen of a group or a night, whose games a server keeps.
import { keepCatalogue, keptCatalogue, useKeptCatalogue } from "../shared/catalogue.js";
import { find } from "../shared/dom.js";
import { arriveWithFacts } from "./actions/arriving.js";
import { useEdition } from "./actions/edition.js";
import { render, runScreen } from "./running.js";
import { Connection } from "./server/connection.js";
import { editionWithServer } from "./server/server_edition.js";
import { isStorageFailing, unsavedGames } from "./storage/held_games.js";
import { serverStatus } from "./sync/status.js";

function startScreen() {
  useKeptCatalogue();
  const connection = new Connection(find("#screen").dataset.release, render);
  useEdition(editionWithServer(connection));
  if (find("#facts")) {
    arriveWithFacts(JSON.parse(find("#facts").textContent));
    find("#plain").remove();
  }
  runScreen();
  // Back can return to this page after the language or the game was changed on another.
  addEventListener("pageshow", (event) => event.persisted && connection.followLanguage());
  addEventListener("beforeunload", (event) => {
    // Waiting rounds are stored, but on plain HTTP with no server a reload might not bring the screen back.
    const cannotReturn = serverStatus.connection === "offline" && !navigator.serviceWorker?.controller;
    if (unsavedGames().length && (cannotReturn || isStorageFailing())) event.preventDefault();
  });
}

// A game's own page is fresh from the server, so its catalogue is current. The screen's page may be a year
// old, so a catalogue that the phone already keeps is preferred.
if (find("#facts") || !keptCatalogue()) keepCatalogue(document.documentElement).then(startScreen);
else startScreen();
