// On weak Wi-Fi a request can hang for minutes, so every one has a time limit.

const PATIENCE_MS = 8000;

/**
 * Never rejects. The status is 0 if no whole answer came in time.
 * @param {string | URL} address
 * @param {RequestInit} [options]
 * @param {AbortController} [asking] Lets the caller give up sooner.
 * @returns {Promise<{status: number, text: string, headers?: Headers}>}
 */
export async function fetchText(address, options = {}, asking = new AbortController()) {
  const timer = setTimeout(() => asking.abort(), PATIENCE_MS);
  try {
    const response = await fetch(address, { ...options, signal: asking.signal });
    return { status: response.status, text: await response.text(), headers: response.headers };
  } catch {
    return { status: 0, text: "" };
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {string} text
 * @returns {any} null for what is no JSON, such as a Wi-Fi login page or a proxy's error
 */
export function parsedJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
