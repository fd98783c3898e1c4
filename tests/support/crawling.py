"""Finding the app's pages by following its links, so that a new page is checked unasked."""

import html
import re
from urllib.parse import parse_qs, urljoin, urlsplit

from werkzeug.exceptions import HTTPException

_LINK = re.compile(r'<a\s[^>]*?href="([^"]*)"')


class Crawler:
    def __init__(self, player, url_map, once_for_each_game=()):
        self._player, self._routes = player, url_map.bind("")
        self._once_for_each_game = once_for_each_game
        self._kinds = set()
        self.endpoints = set()
        """Those that were reached, whether they gave a page, a file or a redirect."""

    def pages_from(self, *paths):
        """A path for each kind of page that can be reached from these, and was not found before."""
        waiting, found = list(paths), []
        while waiting:
            path = waiting.pop(0)
            kind = self._kind_of(path)
            if kind in self._kinds:
                continue
            self._kinds.add(kind)
            self.endpoints.add(kind[0])
            reply = self._player.context.request.get(self._player.origin + path, max_redirects=0)
            if "location" in reply.headers:
                waiting.append(_path_of(reply.headers["location"], path))
            elif reply.headers["content-type"].startswith("text/html"):
                # A guest's own page sends them on to their keypad as soon as it loads.
                found += [] if "data-go-to" in reply.text() else [path]
                links = _LINK.findall(reply.text())
                waiting += [_path_of(html.unescape(link), path) for link in links]
        return found

    def _kind_of(self, path):
        address = urlsplit(path)
        try:
            rule, parts = self._routes.match(address.path, return_rule=True)
        except HTTPException:
            return None, address.path
        game = parts.get("uid") if rule.endpoint in self._once_for_each_game else None
        return rule.endpoint, rule.rule, parts.get("page"), game, *sorted(parse_qs(address.query))


def _path_of(link, current):
    address = urlsplit(urljoin(current, link))
    return address._replace(scheme="", netloc="", fragment="").geturl()
