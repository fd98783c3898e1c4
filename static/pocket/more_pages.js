// The pocket edition's own pages: More, the players, and its one page of help.
import { _ } from "../shared/i18n.js";
import { pageState } from "../play/actions/navigation.js";
import { tell } from "../play/actions/news.js";
import { pageFrame } from "../play/pages/page_parts.js";
import { ownChoices, storeOwnChoices } from "../play/storage/group_choices.js";
import { thisLink } from "../play/storage/links.js";
import { hurry } from "../play/sync/turns.js";
import { button, h, playerName } from "../play/views/element.js";
import { fieldView, formView } from "../play/views/fields.js";
import { cleanName, faultOfName, foldName } from "../play/words/names.js";
import { withPlayerRenamed } from "./archive_players.js";
import { openCopyButton } from "./copies/opening_copies.js";
import { meetingsIn } from "./copies/roster.js";
import { describeLastCopy, saveCopyButton } from "./copies/saving_copies.js";
import { describeReadiness } from "./installing.js";
import { archive, describeFailure, unlessRefused, writeArchive } from "./keeping.js";

export function morePage() {
  const links = [[_("Settings"), "settings"], [_("Rules"), "words"], [_("Count cards"), "cards"], [_("Blank sheets"), "blank"], [_("Players"), "players"], [_("Bin"), "bin"], [_("Help"), "help"]];
  const { saved } = ownChoices();
  const savedRow = (/** @type {RuleChoice} */ choice) => {
    const forget = () => storeOwnChoices({ ...ownChoices(), saved: saved.filter((other) => other !== choice) });
    return h("li", {}, h("div", { class: "beside" }, h("b", {}, playerName(choice.name)), button(_("Forget"), forget)));
  };
  return pageFrame({ title: _("More") }, [
    h("p", {}, _("Your games are on this phone and nowhere else. A copy keeps them safe, and takes them to another phone."), " ", describeLastCopy()),
    saveCopyButton("primary wide"),
    openCopyButton(),
    h("ul", { class: "list links" }, links.map(([label, page]) => h("li", {}, h("a", { href: `#${page}` }, label)))),
    saved.length > 0 && [h("h2", {}, _("Saved house rules")), h("ul", { class: "list" }, saved.map(savedRow))],
    h("p", { class: "soft" }, describeReadiness()),
  ]);
}

export function helpPage() {
  const topics = [
    [_("Keeping score"), _("Tap the count of the player who went out, type the other's deadwood, and save. A tap on a saved round corrects it. The ••• menu has the rules, the game's details, Print and Settings.")],
    [_("Your games"), _("They are on this phone, and nothing is sent anywhere. Add this page to the home screen, and it opens with no network. Clearing the browser's data or removing the app erases them.")],
    [_("Copies"), _("Save a copy gives one file with all your games, except those in the bin. Keep it in your email or on a computer. Open a copy lists what such a file would change here, and then takes it in.")],
    [_("The full app"), _("A second phone, club nights, settling up and spreadsheets are in the full app, which runs on a computer or a host. Its Import takes your copy, and Open a copy takes its game file.")],
  ];
  return pageFrame({ title: _("Help"), back: [_("More"), "more"] }, topics.map(([title, text]) => [h("h2", {}, title), h("p", {}, text)]));
}

export function playersPage() {
  const page = pageState("players", () => ({ chosen: "", typed: "", fault: "", joins: "" }));
  const names = thisLink.group?.names ?? [];
  const save = async () => {
    const name = cleanName(page.typed);
    const other = names.find((known) => known !== page.chosen && foldName(known) === foldName(name));
    const to = other ?? name;
    // Games in the bin count too, and so do games won before the app.
    const haveMet = meetingsIn([...(archive.summaries?.values() ?? [])].map(({ players }) => players), archive.earlierRecords);
    page.fault = faultOfName(name, haveMet(page.chosen, to) ? [to] : []);
    if (page.fault) return;
    if (other && page.joins !== other) {
      page.joins = other;
      return;
    }
    const from = page.chosen;
    if (await unlessRefused(() => writeArchive(null, (games, book) => withPlayerRenamed(games, book, from, to)))) {
      tell(_("%(name)s is saved.", { name: to }));
      Object.assign(page, { chosen: "", joins: "" });
    } else {
      page.fault = describeFailure();
    }
    hurry();
  };
  const type = (/** @type {string} */ typed) => Object.assign(page, { typed, joins: "" });
  const row = (/** @type {string} */ name) => {
    if (name !== page.chosen) {
      const choose = () => Object.assign(page, { chosen: name, typed: name, fault: "", joins: "" });
      return h("div", { class: "beside" }, playerName(name), button(_("Rename"), choose, { "aria-label": _("Rename %(name)s", { name }) }));
    }
    const form = formView(
      save,
      fieldView({ name: "name", label: _("Name"), value: page.typed, change: type, fault: page.fault }, { autocapitalize: "words", dir: "auto" }),
      page.joins && h("p", { class: "advice", role: "alert", key: "joins" }, _("There is a %(name)s already. Merging makes the two one player, and cannot be undone.", { name: page.joins })),
      h("button", { class: "primary wide", key: "save" }, page.joins ? _("Merge") : _("Save player")),
    );
    return h("div", {}, form);
  };
  const list = h("ul", { class: "list" }, names.map((name) => h("li", { key: name }, row(name))));
  return pageFrame({ title: _("Players"), back: [_("More"), "more"] }, [names.length ? list : h("p", {}, _("No games yet."))]);
}
