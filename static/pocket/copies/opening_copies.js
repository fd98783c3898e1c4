// Open a copy: the page that says what a file will change, and then takes it in.
import { _, ngettext } from "../../shared/i18n.js";
import { load, store } from "../../shared/storage.js";
import { forgetPageState, goTo, pageState } from "../../play/actions/navigation.js";
import { tell } from "../../play/actions/news.js";
import { pageFrame } from "../../play/pages/page_parts.js";
import { render } from "../../play/running.js";
import { addChoices, ownChoices } from "../../play/storage/group_choices.js";
import { hurry, syncNow } from "../../play/sync/turns.js";
import { button, h } from "../../play/views/element.js";
import { listOf } from "../../play/words/result_words.js";
import { describeDay } from "../../play/words/round_words.js";
import { archive, describeFailure, readWholeArchive, unlessRefused, writeArchive } from "../keeping.js";
import { archiveAfter, archiveAsCopy } from "./archive_copies.js";
import { describeCopyAnswer, describeCopyNews, describeCopyQuestions } from "./copy_words.js";
import { CopyError } from "./json_shapes.js";
import { planCopy } from "./planning.js";
import { readCopy } from "./reading_files.js";

/** @import { Copy, CopyAnswer, Plan } from "./planning.js" */

/**
 * @typedef {object} OpenedCopy
 * @property {string} [status] What is being done, or what has been.
 * @property {boolean} [isDone]
 * @property {string} [fault]
 * @property {ReturnType<typeof readCopy>} [file]
 * @property {ReturnType<typeof previewOf>} [preview]
 * @property {Record<number, CopyAnswer | undefined>} answers
 */

const MAX_COPY_BYTES = 100e6;

export function openCopyButton(kind = "button wide file") {
  const onchange = async (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const [file] = target.files ?? [];
    if (file) await openCopy(file);
    // Otherwise choosing the same file again would be no change.
    target.value = "";
  };
  return h("label", { class: kind }, _("Open a copy"), h("input", { type: "file", class: "spoken", onchange }));
}

export function openedCopyPage() {
  const opened = openedCopy();
  const { status, isDone, fault, file, preview } = opened;
  const unshown = file?.unshown.length ? _("The file also holds what only the full app shows: %(parts)s. Keep the file.", { parts: listOf(file.unshown) }) : "";
  const advice = unshown && h("p", { class: "advice" }, unshown);
  const error = fault && h("p", { class: "error", role: "alert" }, fault, " ", _("Nothing was changed."));
  /** @type {Child[]} */
  let content = [error, openCopyButton()];
  if (status) content = [h("p", { role: "status" }, status), isDone && advice, isDone && h("a", { class: "button primary wide", href: "#games" }, _("Go to Games"))];
  else if (preview) {
    content = [
      ...previewViews(opened, preview),
      advice,
      error,
      button(_("Take these changes"), () => takeCopy(opened), { class: "primary wide" }),
      button(_("Leave everything as it is"), () => goTo("more"), { class: "wide" }),
    ];
  }
  return pageFrame({ title: _("Open a copy"), back: [_("More"), "more"] }, content);
}

/**
 * @param {object} file
 * @returns {Promise<string>} why it failed, if it did
 */
export async function addFromPaper(file) {
  const { copy } = readCopy(JSON.stringify(file));
  await syncNow();
  return (await writeCopy(copy, {})) ? "" : describeFailure();
}

/**
 * @param {Copy} copy
 * @param {OpenedCopy["answers"]} answers
 */
async function writeCopy(copy, answers) {
  const worked = await unlessRefused(() => writeArchive(null, (games, book) => archiveAfter(games, planCopy(archiveAsCopy(games, book), copy, answers))));
  if (worked) navigator.storage?.persist?.();
  return worked;
}

function openedCopy() {
  return pageState("copy", () => /** @type {OpenedCopy} */ ({ answers: {} }));
}

/**
 * @param {OpenedCopy} opened
 * @param {ReturnType<typeof previewOf>} preview
 */
function previewViews({ file, answers }, { news, questions, same }) {
  const about = [file?.savedOn && _("Saved on %(date)s.", { date: describeDay(file.savedOn) }), describeSame(same)];
  const items = news.map(({ title, lines }) => h("li", {}, h("div", {}, h("b", {}, title), " ", lines.map((line) => h("small", {}, line, " ")))));
  const questionViews = questions.map(({ number, title, lines, answers: offered }) => {
    const choices = offered.map((answer) => {
      const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => (answers[number] = target.checked ? answer : undefined);
      const control = { type: offered.length > 1 ? "radio" : "checkbox", name: `game-${number}`, checked: answer === (answers[number] ?? "both"), onchange };
      return h("label", { class: "check" }, h("input", control), describeCopyAnswer(answer));
    });
    return h("fieldset", { class: "card versions" }, h("legend", {}, title), lines.map((line) => h("p", {}, line)), choices);
  });
  return [
    h("h2", {}, news.length ? _("This copy has news") : _("This copy differs from your games")),
    h("p", { class: "soft", role: "status" }, about.filter(Boolean).join(" ")),
    items.length > 0 && h("ul", { class: "list news" }, items),
    ...questionViews,
  ];
}

/** @param {number} count */
function describeSame(count) {
  return count > 0 && ngettext("%(num)s game is the same here.", "%(num)s games are the same here.", count);
}

/** @param {Plan} plan With no answers. */
function previewOf(plan) {
  const same = plan.outcomes.filter(({ effect }) => effect === "same").length;
  return { news: describeCopyNews(plan), questions: describeCopyQuestions(plan), same, lastWrite: load("lastWrite") };
}

/** @param {File} file */
async function openCopy(file) {
  goTo("copy");
  forgetPageState("copy");
  const opened = Object.assign(openedCopy(), { status: _("Reading the file…") });
  tell("");
  render();
  try {
    if (file.size > MAX_COPY_BYTES) throw new CopyError(_("This file is too large to be a game file."));
    opened.file = readCopy(await textOfFile(file));
  } catch (error) {
    if (!(error instanceof CopyError || error instanceof DOMException)) throw error;
    Object.assign(opened, { status: "", fault: error instanceof CopyError ? error.message : _("The file cannot be read.") });
  }
  await showPreview(opened);
}

/** @param {OpenedCopy} opened */
async function showPreview(opened) {
  const { file } = opened;
  if (!file) return;
  // What waits on the screen is compared too.
  await syncNow();
  const whole = archive.failure ? null : await readWholeArchive();
  const preview = whole && previewOf(planCopy(archiveAsCopy(whole.games, whole.book), file.copy, {}));
  Object.assign(opened, { status: "", preview, answers: {}, fault: preview ? "" : describeFailure() });
  // Stamps alone change nothing that shows, but the next copy needs them.
  if (preview && !preview.news.length && !preview.questions.length) await takeCopy(opened);
}

/** @param {OpenedCopy} opened */
async function takeCopy(opened) {
  const { file, preview, answers } = opened;
  if (!file || !preview || opened.status) return;
  opened.status = _("Taking in the copy…");
  render();
  if (preview.lastWrite !== load("lastWrite")) {
    // Another tab has changed a game since the list was made.
    await showPreview(opened);
    return;
  }
  const worked = await writeCopy(file.copy, answers);
  const hasNews = preview.news.length + preview.questions.length > 0;
  const done = hasNews ? _("The copy is taken in.") : [_("This copy has nothing new."), describeSame(preview.same)].filter(Boolean).join(" ");
  Object.assign(opened, worked ? { status: done, isDone: true } : { status: "", fault: describeFailure() });
  if (worked) {
    // As on a server, a file adds to the currency and the saved rules, and replaces none.
    const own = ownChoices();
    addChoices(file.choices);
    addChoices(own);
    store("erased", null);
  }
  hurry();
}

/**
 * A byte order mark overrules the encoding that is asked for, so UTF-16 is read too.
 * @param {File} file
 * @returns {Promise<string>}
 */
async function textOfFile(file) {
  const bytes = await file.arrayBuffer();
  // Notepad's “ANSI” is the one other encoding that a server takes.
  const isUtf8 = new TextEncoder().encode(new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes)).length === bytes.byteLength;
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file, isUtf8 ? "utf-8" : "windows-1252");
  });
}
