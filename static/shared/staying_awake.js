// Keeping the screen on. A browser allows it only on HTTPS or localhost, and an iPhone only within a tap.

/** @type {Promise<WakeLockSentinel | null> | null} The lock, or the request for it. */
let wakeLock = null;
let isAwakeWanted = false;
let wasRefused = false;

export function canStayAwake() {
  return Boolean(navigator.wakeLock);
}

/** @param {boolean} wanted */
export function stayAwakeWhile(wanted) {
  isAwakeWanted = wanted;
  if (!wanted || !canStayAwake() || document.hidden) {
    wakeLock?.then((held) => held?.release());
    wakeLock = null;
  } else if (!wakeLock && !wasRefused) {
    wakeLock = requestWakeLock();
  }
}

async function requestWakeLock() {
  try {
    const held = await navigator.wakeLock.request("screen");
    held.onrelease = async () => {
      if ((await wakeLock) === held) wakeLock = null;
    };
    return held;
  } catch {
    [wakeLock, wasRefused] = [null, true];
    return null;
  }
}

function askAgainToStayAwake() {
  wasRefused = false;
  stayAwakeWhile(isAwakeWanted);
}

// The browser lets go of the lock whenever the page is hidden.
for (const name of ["visibilitychange", "click", "touchend", "keydown"]) addEventListener(name, askAgainToStayAwake, true);
