// What the screen's own pages share: their frame and tabs.
import { _ } from "../../shared/i18n.js";
import { place } from "../actions/navigation.js";
import { panel } from "../panel/panel_view.js";
import { putBackQuestion } from "../questions/put_back_view.js";
import { unsavedGames } from "../storage/held_games.js";
import { h } from "../views/element.js";
import { pageLink } from "../views/page_links.js";
import { statusView } from "../views/status_view.js";

/**
 * @param {object} head
 * @param {string} head.title
 * @param {[string, string] | View | false} [head.back] A label and a fragment, or a control. A page with no way back has the tabs.
 * @param {string} [head.name] By default it is the one in the address.
 * @param {Child} [head.aside] Beside the title.
 * @param {Child} [head.hero] On the felt, below the title.
 * @param {Child} [head.heading] In place of the title's bar.
 * @param {(Child | Child[])[]} content
 * @returns {View[]}
 */
export function pageFrame({ title, back, aside, hero, heading, name = place.view }, content) {
  const unsaved = unsavedGames();
  const putBack = putBackQuestion(unsaved);
  const bar = h("div", { class: "title" }, Array.isArray(back) ? h("a", { class: "back", href: `#${back[1]}` }, back[0]) : back, h("h1", {}, title), aside);
  return [
    h(
      "div",
      { class: `frame paged ${name}-page`, key: `page ${name} ${place.detail}` },
      h("header", {}, heading || bar, hero),
      h("main", {}, putBack ? panel("question", _("One question"), putBack) : statusView(unsaved, null), h("div", { class: "page", key: "page" }, ...content)),
      !back && tabsView(),
    ),
  ];
}

function tabsView() {
  const tabs = [
    [_("New game"), "new", "M12 4v16M4 12h16"],
    [_("Games"), "games", "M5 3h14v18H5zM9 8h6M9 12h6M9 16h4"],
    [_("Stats"), "stats", "M6 20v-8M12 20V4M18 20V9"],
    [_("More"), "more", "M4 12h1M11.5 12h1M19 12h1"],
  ];
  const links = tabs.flatMap(([label, page, icon]) => {
    const picture = h("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: icon }));
    return pageLink([picture, label], page, { "aria-current": page === place.view ? "page" : undefined }) || [];
  });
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
