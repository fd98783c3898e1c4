// What waits on this phone. It is kept under the game's id, so it outlasts a replaced link.
import { kept } from "../shared/kept.js";
import { afterEntry } from "./scoring.js";

export function openOutbox(uid) {
  const store = kept(`outbox:${uid}`, []);
  // A reply is about the entry as it was sent, not about an undo made meanwhile.
  const same = (a, b) => a.key === b.key && a.withdrawn === b.withdrawn;
  const outbox = {
    all: store.get,
    add(entry) {
      const key = crypto.getRandomValues(new Uint32Array(2)).reduce((text, n) => text + n.toString(36), "k");
      store.set([...store.get(), { ...entry, key }]);
    },
    amend: (entry, changes) => store.set(store.get().map((e) => (same(e, entry) ? { ...e, ...changes } : e))),
    remove: (entry) => store.set(store.get().filter((e) => !same(e, entry))),
    // One that was sent may have been saved, so the server must hear that it is taken back.
    undo() {
      const entry = store.get().filter((e) => !e.withdrawn).pop();
      if (entry?.sent && !entry.refusal) outbox.amend(entry, { withdrawn: true });
      else if (entry) outbox.remove(entry);
      return entry;
    },
  };
  return outbox;
}

// The saved game with the waiting entries on top, and the key of its last round.
export function provisional(game, entries) {
  let { standing, last } = game;
  const counting = [];
  for (const entry of entries) {
    const placeTaken = entry.position <= standing.entered && entry.after !== last;
    if (entry.withdrawn || entry.refusal || placeTaken) continue;
    const before = standing;
    standing = afterEntry(game, before, entry);
    if (standing.entered > before.entered) last = entry.key;
    counting.push(entry);
  }
  return { standing, last, counting };
}
