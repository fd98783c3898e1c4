// Helps for the form that sets up a game or changes its house rules. The form works without them.
import { find } from "../shared/dom.js";
import { showSettingsThatApply } from "./applying.js";
import { followNames, offerKnownPlayers, offerLastStakes } from "./seats.js";

/** @type {HTMLFormElement} */
const form = find("#setup");
const knownPlayers = document.getElementById("known");
const lastStakes = document.getElementById("last-stakes");

if (knownPlayers) offerKnownPlayers(form, knownPlayers);
if (lastStakes) offerLastStakes(form, lastStakes);
if (form.elements.namedItem("player_0")) followNames(form);
showSettingsThatApply(form);
if (form.dataset.prefetch) form.dataset.prefetch.split(" ").forEach(prefetch);

/**
 * Puts a file of the play screen in the browser's cache while the names are typed.
 * Safari ignores <link rel="prefetch">.
 * @param {string} address
 */
async function prefetch(address) {
  try {
    const reply = await fetch(address);
    await reply.arrayBuffer();
  } catch {
    // If this fails, the play screen fetches the file itself.
  }
}
