// The watch-only page follows its game.
import { find } from "../shared/dom.js";
import { stayAwakeWhile } from "../shared/staying_awake.js";
import { request } from "./sync/requests.js";
import { keepDoing } from "./sync/turns.js";

keepDoing(async () => {
  const { revision, release } = find("#game").dataset;
  let reply = await request(`${location.pathname}/poll`);
  if (reply.release && reply.release !== release) location.reload();
  else if (reply.release && reply.revision !== Number(revision)) reply = await request(location.pathname);
  if (reply.page) find("#game").replaceWith(find("#game", new DOMParser().parseFromString(reply.page, "text/html")));
  const isGone = reply.status === 404;
  find("#game").hidden = isGone;
  find("#gone").hidden = !isGone;
  find("#offline").hidden = isGone || reply.status === 200;
});

stayAwakeWhile(true);

// An app on the home screen has no Back button of its own.
find("#back").hidden = !document.referrer.startsWith(location.origin);
find("#back").addEventListener("click", () => history.back());
