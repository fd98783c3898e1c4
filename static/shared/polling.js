// Asking the server, once a second while the page is in view.

// Resolves to the reply's fields with its status, which is 0 if nothing usable came back.
export async function request(url, fields) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), 8000);
  try {
    const response = await fetch(url, {
      method: fields ? "POST" : "GET",
      body: fields && new URLSearchParams(fields),
      headers: { Accept: "application/json" },
      cache: "no-store",
      signal: patience.signal,
    });
    const text = await response.text();
    // A Wi-Fi login page or a proxy's error is neither a pulse nor JSON, and so throws.
    return { ...(/^\d+ \w+$/.test(text) ? { pulse: text } : JSON.parse(text)), status: response.status };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

export const parsePage = (html) => new DOMParser().parseFromString(html, "text/html");
export const releaseOf = (pulse) => pulse.split(" ")[1];

// Runs `task` now and then every second, never twice at once. Returns a way to run it early.
export function keepDoing(task) {
  let timer, busy, again;
  async function run() {
    clearTimeout(timer);
    again = busy;
    if (busy) return;
    busy = true;
    try {
      await task();
    } finally {
      busy = false;
      if (again) run();
      else timer = setTimeout(() => document.hidden || run(), 1000);
    }
  }
  for (const wake of ["visibilitychange", "online", "pageshow"]) {
    addEventListener(wake, () => document.hidden || run());
  }
  setTimeout(run);
  return run;
}
