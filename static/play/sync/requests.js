// Asking the server.
import { fetchText, parsedJson } from "../../shared/fetching.js";
import { checkClock } from "../storage/evenings.js";

/** As in scorekeeper/web/play/screen_version.py. */
const SCREEN_VERSION = "4";

let csrfToken = "";

/**
 * Never rejects. With `fields` it is a post.
 * @param {string} url
 * @param {Record<string, string>} [fields]
 * @param {boolean} [isSecondTry]
 * @returns {Promise<Reply>}
 */
export async function request(url, fields, isSecondTry = false) {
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
  // The server refuses a post with a stale token, and sends a fresh one to try again with.
  if (fields && status === 400 && reply.token && !isSecondTry) return request(url, fields, true);
  return { ...reply, status };
}
