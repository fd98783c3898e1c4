"""Reading a page as a person does: its text, links and forms."""

import json
import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

_VOID = {"input", "meta", "link", "col", "wbr", "img", "rect", "line", "polyline", "path"}


@dataclass(eq=False)
class Element:
    tag: str
    attrs: dict
    parent: "Element | None" = None
    children: list = field(default_factory=list)

    @property
    def text(self):
        parts = [
            child if isinstance(child, str) else f" {child.text} "
            for child in self.children
            if isinstance(child, str) or not (child.tag == "script" or "hidden" in child.attrs)
        ]
        return re.sub(r" (?=[.,])", "", " ".join("".join(parts).split()))

    def all(self, tag=None, **attrs):
        for child in self.children:
            if isinstance(child, Element):
                if tag in (None, child.tag) and attrs.items() <= child.attrs.items():
                    yield child
                yield from child.all(tag, **attrs)

    def one(self, tag=None, **attrs):
        (found,) = self.all(tag, **attrs)
        return found


class Page(HTMLParser):
    def __init__(self, html, url="", status=200):
        super().__init__()
        self.html, self.url, self.status = html, url, status
        self.root = self._open = Element("", {})
        self.feed(html)

    @property
    def text(self):
        return self.root.text

    @property
    def game(self):
        """The facts that a game's page brings for the screen."""
        return json.loads(self.root.one("script", id="facts").children[0])["game"]

    @property
    def token(self):
        return self.value("csrf_token")

    @property
    def totals(self):
        """Each side's total on the board. In Hollywood, those of the first game."""
        shown = (next(side.all("strong")).text for side in self.root.one(id="board").all("li"))
        return [int(re.sub(r"[^-\d]", "", total.replace("−", "-"))) for total in shown]

    def error_at(self, name):
        return self.root.one(id=f"{name}-error").text

    def value(self, name):
        (value,) = {field.attrs["value"] for field in self.root.all("input", name=name)}
        return value

    def control(self, tag, label):
        """The first link or button with this name, or else with a name that starts so."""
        named = [(e.attrs.get("aria-label") or e.text, e) for e in self.root.all(tag)]
        found = [e for name, e in named if name == label]
        found += [e for name, e in named if name.startswith(label)]
        assert found, f"no {tag} “{label}” in: {self.text}"
        return found[0]

    def submission(self, label):
        """The method, address and fields that pressing this button sends."""
        button = form = self.control("button", label)
        assert "disabled" not in button.attrs
        if "form" in button.attrs:
            form = self.root.one("form", id=button.attrs["form"])
        while form.tag != "form":
            form = form.parent
        fields = dict(_fields(form))
        if "name" in button.attrs:
            fields[button.attrs["name"]] = button.attrs.get("value", "")
        action = button.attrs.get("formaction") or form.attrs.get("action") or self.url
        return form.attrs.get("method", "get").upper(), action, fields

    def handle_starttag(self, tag, attrs):
        element = Element(tag, {name: value or "" for name, value in attrs}, self._open)
        self._open.children.append(element)
        if tag not in _VOID:
            self._open = element

    def handle_endtag(self, tag):
        if tag not in _VOID:
            assert self._open.tag == tag, f"</{tag}> closes <{self._open.tag}>"
            self._open = self._open.parent

    def handle_data(self, data):
        self._open.children.append(data)


def _fields(form):
    for control in form.all():
        name, attrs = control.attrs.get("name"), control.attrs
        if control.tag == "select":
            options = [*control.all("option", selected=""), *control.all("option")]
            yield name, options[0].attrs["value"]
        elif control.tag == "textarea":
            yield name, "".join(control.children).removeprefix("\n")
        elif control.tag == "input" and name and _is_sent(attrs):
            yield name, attrs.get("value", "")


def _is_sent(attrs):
    return "checked" in attrs or attrs.get("type") not in ("checkbox", "radio", "file")
