// Helps for the start page, which works without them.
import { find, findAll } from "../shared/dom.js";
import { store } from "../shared/storage.js";

for (const link of findAll(".row-link")) {
  link.addEventListener("click", () => store("typedNames", findAll(".seats input").map((field) => field.value)));
}
find("#start").dataset.prefetch.split(" ").forEach(prefetch);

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
