// Asking the server.
import { fetchText, parsedJson } from "../../shared/fetching.js";
import { checkClock } from "../storage/evenings.js";

const POLL_MS = 1000;
/** As in scorekeeper/web/play/screen_version.py. */
const SCREEN_VERSION = "4";

let csrfToken = "";

/**
 * Never rejects. With `fields` it is a post.
 * @param {string} url
 * @param {Record<string, string>} [fields]
 * @returns {Promise<Reply>}
 */
export async function request(url, fields) {
  const reply = await send(url, fields);
  // A stale token is refused with a fresh one.
  return fields && reply.status === 400 && reply.token ? send(url, fields) : reply;
}

/**
 * Runs `task` now and then every second while the page is in view, never twice at once.
 * @param {() => Promise<unknown>} task
 * @returns {() => Promise<void>} runs it early, and resolves once a whole run has followed the call
 */
export function keepDoing(task) {
  let timer = 0;
  let running = Promise.resolve();
  /** @type {Promise<void> | null} */
  let queued = null;

  function run() {
    queued ??= running.then(async () => {
      queued = null;
      clearTimeout(timer);
      try {
        await task();
      } finally {
        timer = window.setTimeout(runIfInView, POLL_MS);
      }
    });
    const thisRun = queued;
    running = thisRun.catch((error) => reportError(error));
    return thisRun;
  }

  function runIfInView() {
    if (!document.hidden) run();
  }

  for (const wake of ["visibilitychange", "online", "pageshow"]) addEventListener(wake, runIfInView);
  timer = window.setTimeout(run);
  return run;
}

/**
 * @param {string} url
 * @param {Record<string, string>} [fields]
 * @returns {Promise<Reply>}
 */
async function send(url, fields) {
  const { status, text, headers } = await fetchText(url, {
    method: fields ? "POST" : "GET",
    body: fields && new URLSearchParams({ ...fields, csrf_token: csrfToken }),
    headers: { Accept: "application/json", "Screen-Version": SCREEN_VERSION },
    cache: "no-store",
  });
  const reply = parsedJson(text);
  if (!reply) return { status: 0 };
  checkClock(Date.parse(headers?.get("Date") ?? ""));
  csrfToken = reply.token ?? csrfToken;
  return { ...reply, status };
}
