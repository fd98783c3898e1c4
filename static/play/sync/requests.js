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
 * @returns {Promise<Reply>}
 */
export async function request(url, fields) {
  const reply = await send(url, fields);
  // A stale token is refused with a fresh one.
  return fields && reply.status === 400 && reply.token ? send(url, fields) : reply;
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
