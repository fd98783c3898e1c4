// The watch-only page follows its game.
import { find, write } from "../shared/dom.js";
import { keepDoing, parsePage, releaseOf, request } from "../shared/polling.js";

keepDoing(async () => {
  const { pulse } = find("#game").dataset;
  let reply = await request(`${location.pathname}/poll`);
  if (reply.pulse && releaseOf(reply.pulse) !== releaseOf(pulse)) return location.reload();
  if (reply.pulse && reply.pulse !== pulse) reply = await request(location.pathname);
  if (reply.page) find("#game").replaceWith(find("#game", parsePage(reply.page)));
  find("#game").hidden = reply.status === 404;
  const ended = reply.status === 404 ? "This watch link no longer works." : "No connection. The score may be old.";
  write(find("#notice"), reply.status === 200 ? "" : ended);
});

const keepAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
addEventListener("visibilitychange", keepAwake);
keepAwake();
