"""A language whose every sentence is its English in Cyrillic letters.

Whatever Latin text is left on a page was never marked. It is installed as Russian, so that dates
are in Cyrillic too, and plurals have three forms.
"""

import re
import shutil
import string

from babel.messages import Catalog
from babel.messages.pofile import write_po

from scorekeeper.web.common.catalogues import catalogue_files
from scripts.update_translations import marked_sentences
from tests.support.servers import app_after

CODE = "ru"
_CYRILLIC = "".join(chr(ord("\N{CYRILLIC SMALL LETTER A}") + place) for place in range(26))
_LETTERS = str.maketrans(string.ascii_letters, _CYRILLIC + _CYRILLIC.upper())
_KEPT_OR_WORD = re.compile(r"(%\(\w+\)[sd]|<[^>]*>)|[A-Za-z]+")

# Each text that is shown or read out, and whether it could carry translate="no" but does not.
_TEXTS = """() => {
  const texts = [[document.title, false]];
  for (const element of document.body.querySelectorAll(":not(script, noscript, code)")) {
    for (const name of ["aria-label", "title", "placeholder", "alt", "data-word"]) {
      if (element.hasAttribute(name)) texts.push([element.getAttribute(name), false]);
    }
    if (element.closest("[translate=no], textarea")) continue;
    for (const node of element.childNodes) {
      if (node instanceof Text) texts.push([node.data.trim(), true]);
    }
  }
  return texts;
}"""
# Cards, a spreadsheet's columns and the text size switch have single capitals, and currencies more.
_NO_WORDS = re.compile(r"\b(?:[A-Z]|[A-Z]{3,5})\b")


def pseudo(english):
    return _KEPT_OR_WORD.sub(lambda found: found[1] or found[0].translate(_LETTERS), english)


def app_with_pseudo_language(folder):
    """The app as a command, with German and this language as its catalogues, in `folder`."""
    shutil.copy(catalogue_files()["de"], folder)
    catalogue = Catalog(CODE, fuzzy=False)
    for sentence in marked_sentences():
        if sentence.pluralizable:
            one, many = map(pseudo, sentence.id)
            catalogue.add(sentence.id, (one, many, many), context=sentence.context)
        elif sentence.id:
            catalogue.add(sentence.id, pseudo(sentence.id), context=sentence.context)
    with (folder / f"{CODE}.po").open("wb") as file:
        write_po(file, catalogue)
    return app_after(f"""
        import pathlib
        from scorekeeper.web.common import catalogues
        catalogues.FOLDER = pathlib.Path({str(folder)!r})
    """)


def unmarked(page, names):
    """Latin words, and each of `names` that stands alone without translate="no"."""
    found = []
    for text, is_markable in page.evaluate(_TEXTS):
        if re.search("[A-Za-z]", _NO_WORDS.sub("", text)):
            found.append(f"unmarked: {text[:80]}")
        elif is_markable and all(part in names for part in text.split(" & ")):
            found.append(f"translatable name: {text}")
    return sorted(set(found))
