// When the screen takes a turn at saving what waits and looking for news.

const POLL_MS = 1000;
// With a good connection a round is saved sooner than this, and no line says that it waits.
export const QUIET_MS = 1500;

/** @type {() => Promise<unknown>} */
let takeTurn = () => Promise.resolve();
let enteredAt = 0;

/** @param {() => Promise<unknown>} sync */
export function onWantingSync(sync) {
  takeTurn = sync;
}

/** Takes a turn at once, and resolves when that is over. */
export function syncNow() {
  return takeTurn();
}

/** Sends what a person has just entered. */
export function hurry() {
  enteredAt = Date.now();
  takeTurn();
}

/** Whether what was entered last should have been saved by now. */
export function isSavingLate() {
  return Date.now() - enteredAt > QUIET_MS;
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
