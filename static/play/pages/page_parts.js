// What the screen's own pages share: their frame and tabs, and the parts of a form.
import { _ } from "../../shared/i18n.js";
import { ownPage, place } from "../actions/navigation.js";
import { panel } from "../panel/panel_view.js";
import { putBackQuestion } from "../questions/put_back_view.js";
import { unsavedGames } from "../storage/held_games.js";
import { h } from "../views/element.js";
import { statusView } from "../views/status_view.js";

/**
 * @param {object} head
 * @param {string} head.title
 * @param {[string, string]} [head.back] A label and a fragment. A page with no way back has the tabs.
 * @param {Child} [head.aside] Beside the title.
 * @param {Child} [head.hero] On the felt, below the title.
 * @param {Child} [head.heading] In place of the title's bar.
 * @param {(Child | Child[])[]} content
 * @returns {View[]}
 */
export function pageFrame({ title, back, aside, hero, heading }, content) {
  const unsaved = unsavedGames();
  const putBack = putBackQuestion(unsaved);
  const bar = h("div", { class: "title" }, back && h("a", { class: "back", href: `#${back[1]}` }, back[0]), h("h1", {}, title), aside);
  return [
    h(
      "div",
      { class: `frame paged ${place.view}-page`, key: `page ${place.view}` },
      h("header", {}, heading || bar, hero),
      h("main", {}, putBack ? panel("question", _("One question"), putBack) : statusView(unsaved, null), h("div", { class: "page", key: "page" }, ...content)),
      !back && tabsView(),
    ),
  ];
}

function tabsView() {
  const tabs = [
    [_("New game"), ownPage("newGame"), "M12 4v16M4 12h16"],
    [_("Games"), ownPage("games"), "M5 3h14v18H5zM9 8h6M9 12h6M9 16h4"],
    [_("More"), ownPage("more"), "M4 12h1M11.5 12h1M19 12h1"],
  ].filter(([, page]) => page);
  const links = tabs.map(([label, page, icon]) =>
    h("a", { href: `#${page}`, "aria-current": page === place.view ? "page" : undefined }, h("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: icon })), label),
  );
  return links.length > 0 && h("nav", { class: "tabs", "aria-label": _("Menu") }, links);
}

/**
 * @param {Child[]} header
 * @param {Child[]} main
 * @param {(string | false)[]} [classes]
 */
export function frame(header, main, classes = []) {
  return [h("div", { class: ["frame", ...classes.filter(Boolean)].join(" ") }, h("header", {}, header), h("main", {}, main))];
}
