// Keeping in step with the server: send what waits, in order, and then look for others' changes.
import { find } from "../shared/dom.js";
import { kept } from "../shared/kept.js";
import { keepDoing, parsePage, releaseOf, request } from "../shared/polling.js";

export function startSync(page, outbox, onChange) {
  const here = location.pathname;
  const latest = kept("page", {});
  let takingBack;

  // Back can bring up the page as it was first loaded, many rounds ago.
  const { path, pulse, html } = latest.get();
  const loaded = page.game.pulse;
  if (path === here && releaseOf(pulse) === releaseOf(loaded) && parseInt(pulse) > parseInt(loaded)) adopt(html);

  async function post(path, fields) {
    const token = find("[name=csrf_token]");
    const send = () => request(here + path, { ...fields, csrf_token: token.value });
    const reply = await send();
    if (!reply.token) return reply;
    token.value = reply.token;
    return send();
  }

  // Rounds beyond `known` have come from another phone.
  function hear(reply, known) {
    page.gone = reply.status === 404 && reply.message;
    page.trouble = reply.status === 0 ? "No connection." : (reply.status > 499 || reply.token) && reply.message;
    if (reply.page) adopt(reply.page);
    const { entered, winner } = page.game.standing;
    if (entered > known && winner === null) page.notice = `Round ${entered} was entered on another phone.`;
    onChange();
  }

  // The panel stays as it is, under the finger, unless the names or rules in it have changed.
  function adopt(html) {
    const fresh = parsePage(html);
    const game = JSON.parse(find("#state", fresh).textContent);
    const parts = ["#state", "#sheet", "#post", ...(game.panel === page.game.panel ? [] : ["#board", "#panel"])];
    for (const part of parts) find(part).replaceWith(find(part, fresh));
    page.game = game;
    latest.set({ path: here, pulse: game.pulse, html });
    if (game.notice || !page.undone) page.notice = game.notice;
    if (game.redo) page.undone = null;
  }

  async function sendWaiting() {
    for (let entry; (entry = outbox.all()[0]) && !entry.refusal; ) {
      outbox.amend(entry, { sent: true });
      const reply = await post("/entries", { entry: JSON.stringify(entry) });
      if (reply.page) outbox.remove(entry);
      else if ([409, 422].includes(reply.status)) outbox.amend(entry, { refusal: reply });
      hear(reply);
      if (page.trouble || page.gone) return false;
      if (!reply.page) break;
    }
    return true;
  }

  const hurry = keepDoing(async () => {
    if (!(await sendWaiting())) return;
    if (takingBack) {
      const change = takingBack;
      takingBack = null;
      const reply = await post("/undo", { change });
      if (!reply.page) page.notice = "That may not have been taken back. Look again once connected.";
      return hear(reply);
    }
    const reply = await request(`${here}/poll`);
    const { entered } = page.game.standing;
    hear(reply.pulse && reply.pulse !== page.game.pulse ? await request(here) : reply, entered);
  });

  return {
    hurry,
    takeBack(change) {
      takingBack = change;
      hurry();
    },
  };
}
