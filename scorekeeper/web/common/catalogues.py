"""The translations: one `.po` file for each language, read when it is first needed."""

import gettext
import io
import json
from functools import cache
from pathlib import Path

from babel import Locale
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

FOLDER = Path(__file__).parents[2] / "translations"
ENGLISH = "en"

_CONTEXT_END = "\x04"
# These counts meet each plural category that whole numbers have in any language.
_SAMPLE_COUNTS = (*range(200), 1_000_000)


@cache
def catalogue_files() -> dict[str, Path]:
    """Return the files by language code, such as "de" or "pt_BR"."""
    return {path.stem: path for path in sorted(FOLDER.glob("*.po"))}


def language_codes() -> list[str]:
    return [ENGLISH, *catalogue_files()]


def language_names() -> dict[str, str]:
    """Each language's name in that language, so that its speakers find it on any page."""
    names = {code: Locale.parse(code).display_name or code for code in language_codes()}
    return {code: name[0].upper() + name[1:] for code, name in names.items()}


@cache
def translations(code: str) -> gettext.NullTranslations:
    """A sentence that is missing or fuzzy stays English."""
    if code == ENGLISH:
        return gettext.NullTranslations()
    compiled = io.BytesIO()
    write_mo(compiled, _read(code))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def catalogue_for_script(code: str, script: str) -> bytes:
    """The sentences that `script` quotes, as the JSON that static/shared/i18n.js takes."""
    catalogue = _read(code)
    form_numbers = _form_numbers(catalogue)
    texts: dict[str, str | dict[str, str]] = {}
    for message in catalogue:
        english = message.id if isinstance(message.id, str) else message.id[0]
        is_used = english and json.dumps(english, ensure_ascii=False) in script
        if not is_used or not message.string or message.fuzzy:
            continue
        key = message.context + _CONTEXT_END + english if message.context else english
        if isinstance(message.string, str):
            texts[key] = message.string
        elif all(message.string):
            texts[key] = {name: message.string[number] for name, number in form_numbers.items()}
    return json.dumps(texts, ensure_ascii=False, separators=(",", ":")).encode()


def _read(code: str) -> Catalog:
    with catalogue_files()[code].open("rb") as file:
        return read_po(file, locale=code, ignore_obsolete=True)


def _form_numbers(catalogue: Catalog) -> dict[str, int]:
    """A browser names a plural form ("one", "few"), where a catalogue numbers it."""
    name_of = Locale.parse(catalogue.locale).plural_form
    number_of = gettext.c2py(catalogue.plural_expr)
    return {name_of(count): number_of(count) for count in _SAMPLE_COUNTS}
