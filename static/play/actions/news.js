// What the screen has to say about the last thing that happened.
import { _ } from "../../shared/i18n.js";

export const news = {
  notice: "",
  /** What was just saved, in words, for a screen reader. */
  saved: "",
  /** The notice that the last Redo gave. */
  redone: "",
  /** The key of the last change that was made on this page. */
  lastChange: "",
};

/** @param {string} notice */
export function tell(notice) {
  news.notice = notice;
}

export function clearNews() {
  news.notice = news.saved = "";
}

export function serverIsNeeded() {
  return _("That needs a connection, and there is none just now.");
}
