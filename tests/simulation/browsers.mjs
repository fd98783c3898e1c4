// Just enough of a browser for tab.js: storage, an address, a clock, and a network that Python runs.
// Each line on standard input is one command, and gets one line back.
import { createInterface } from "node:readline";
import vm from "node:vm";

let script;
let now = 0;
let randomState = 1;
const storages = new Map();
const tabs = new Map();

function randomByte() {
  randomState = (Math.imul(randomState, 1664525) + 1013904223) >>> 0;
  return randomState >>> 24;
}

class FakeDate extends Date {
  constructor(...given) {
    super(...(given.length ? given : [now]));
  }

  static now() {
    return now;
  }
}

function localStorageOf(tab) {
  const methods = {
    getItem: (name) => tab.storage.get(name) ?? null,
    setItem: (name, text) => tab.storage.set(name, text),
    removeItem: (name) => tab.storage.delete(name),
  };
  return new Proxy(methods, {
    ownKeys: () => [...tab.storage.keys()],
    getOwnPropertyDescriptor: () => ({ enumerable: true, configurable: true }),
  });
}

function openTab(id, phone, home, hash) {
  if (!storages.has(phone)) storages.set(phone, new Map());
  const tab = { storage: storages.get(phone), requests: [] };
  const location = { hash, replace: (address) => (tab.leftFor = address) };
  const setAddress = (state, title, address) => (location.hash = address.slice(address.indexOf("#")));
  const element = { dataset: { home }, appendChild: (child) => child, click() {}, remove() {} };
  const nothing = () => {};
  tab.page = vm.createContext({
    Date: FakeDate,
    URLSearchParams,
    AbortController,
    location,
    history: { pushState: setAddress, replaceState: setAddress },
    localStorage: localStorageOf(tab),
    document: { querySelector: () => element, createElement: () => element, body: element, documentElement: { dataset: {} } },
    navigator: {},
    performance: { getEntriesByType: () => [] },
    crypto: { getRandomValues: (bytes) => bytes.map(randomByte) },
    File: class {
      constructor([text]) {
        tab.download = text;
      }
    },
    URL: { createObjectURL: nothing },
    addEventListener: nothing,
    requestAnimationFrame: nothing,
    setTimeout: nothing,
    clearTimeout: nothing,
    fetch: (url, { body } = {}) => new Promise((resolve, reject) => tab.requests.push({ url, body: body?.toString(), resolve, reject })),
  });
  script.runInContext(tab.page);
  tabs.set(id, tab);
}

const commands = {
  reset(source, seed) {
    // Each use of a global is slow in a context of its own, so the usual ones are made local.
    const locals = "const { Array, Boolean, Date, JSON, Map, Math, Number, Object, Set, String, localStorage } = globalThis;";
    if (source) script = new vm.Script(`(() => { "use strict"; ${locals} ${source}\n})()`, { filename: "tab.js" });
    randomState = seed;
    storages.clear();
    tabs.clear();
  },

  open: openTab,

  call: (id, name, ...values) => tabs.get(id).page.tab[name](...values),

  download: (id) => tabs.get(id).download,

  // The second tab reads storage as it was before the first one wrote, and its own writes land last.
  race(firstId, firstKeys, secondId, secondKeys) {
    const [first, second] = [tabs.get(firstId), tabs.get(secondId)];
    const [shared, before] = [first.storage, new Map(first.storage)];
    second.storage = new Map(before);
    first.page.tab.press(...firstKeys);
    second.page.tab.press(...secondKeys);
    for (const name of before.keys()) if (!second.storage.has(name)) shared.delete(name);
    for (const [name, text] of second.storage) if (before.get(name) !== text) shared.set(name, text);
    second.storage = shared;
  },

  // Answers the oldest request, or with none starts a turn. Returns the next request, if there is one.
  async proceed(id, reply) {
    const tab = tabs.get(id);
    const request = tab.requests.shift();
    if (request && reply) request.resolve({ status: reply.status, text: async () => reply.text, headers: new Map(reply.headers) });
    else if (request) request.reject(new TypeError("No signal"));
    else tab.page.tab.takeTurn().catch((error) => (tab.error = error));
    await new Promise(setImmediate);
    if (tab.error) throw tab.error;
    return tab.requests[0] && { url: tab.requests[0].url, body: tab.requests[0].body };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [time, name, ...values] = JSON.parse(line);
  now = time;
  try {
    console.log(JSON.stringify({ result: await commands[name](...values) }));
  } catch (error) {
    console.log(JSON.stringify({ error: error.stack }));
  }
}
