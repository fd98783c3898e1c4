"""The catalogues against the source as it is now, so that they cannot go stale."""

import json
import re
from collections import Counter

import pytest
from babel.messages import Catalog

from scorekeeper.web.common.catalogues import catalogue_files
from scripts.update_translations import faults, marked_sentences, read_catalogue, update

HINT = "Run scripts/update_translations.py, and translate these:\n"
ROUNDS = ("%(num)s round", "%(num)s rounds")


@pytest.fixture(scope="module")
def sentences():
    return marked_sentences()


@pytest.mark.parametrize("code", catalogue_files())
def test_every_marked_sentence_is_translated(sentences, code):
    found = list(faults(read_catalogue(catalogue_files()[code]), sentences))
    assert not found, HINT + "\n".join(found)


def test_no_long_sentence_stands_in_two_catalogues():
    texts = [
        text
        for path in catalogue_files().values()
        for text in {str(message.string) for message in read_catalogue(path) if message.id}
        if len(re.findall(r"[^\W\d]{2,}", re.sub(r"%\(\w+\)\w", "", text))) > 5
    ]
    assert [text for text, count in Counter(texts).items() if count > 1] == []


@pytest.mark.parametrize(
    ("english", "german", "flags", "fault"),
    [
        ("Undo", None, (), "missing"),
        ("Undo", "", (), "missing"),
        ("Undo", "Zurück", ("fuzzy",), "fuzzy"),
        ("%(name)s deals", "gibt", (), "mismatched placeholder"),
        ("%(name)s deals", "%(Name)s gibt", (), "mismatched placeholder"),
        ("%(name)s deals", "%(name)d gibt", (), "mismatched placeholder"),
        ("All", "100 %", (), "mismatched placeholder"),
        ("Undo", '"Zurück"', (), "mismatched markup"),
        ("Undo", "<b>Zurück</b>", (), "mismatched markup"),
        (ROUNDS, ("%(num)s Runde", ""), (), "missing"),
        (ROUNDS, ("%(num)s Runde", "Runden"), (), "mismatched placeholder"),
        (ROUNDS, ("eine Runde", "%(num)s Runden"), (), None),
    ],
)
def test_each_kind_of_fault_is_found(english, german, flags, fault):
    marked, catalogue = Catalog(), Catalog("de")
    marked.add(english)
    if german is not None:
        catalogue.add(english, german, flags=flags)
    found = [line.partition(":")[0] for line in faults(catalogue, marked)]
    assert found == ([fault] if fault else [])


def test_updating_keeps_translations_adds_the_new_and_drops_the_unused(tmp_path):
    path = tmp_path / "de.po"
    path.write_text('msgid "Undo"\nmsgstr "Zurueck"\n\nmsgid "Old"\nmsgstr "Alt"\n')
    marked = Catalog()
    marked.add("Undo")
    marked.add("Redo")
    update(path, marked)
    updated = {message.id: message.string for message in read_catalogue(path) if message.id}
    assert updated == {"Undo": "Zurueck", "Redo": ""}


def test_a_phone_gets_each_sentence_of_the_scripts_and_little_else(
    sentences, make_app, sqlite_settings
):
    client = make_app(sqlite_settings).test_client()
    texts = json.loads(client.get("/static/any/words/fr.json").text)
    needed = set()
    for sentence in sentences:
        if any(re.match("static/(?!pocket)", path) for path, _ in sentence.locations):
            english = sentence.id[0] if sentence.pluralizable else sentence.id
            needed.add(f"{sentence.context}\x04{english}" if sentence.context else english)
    assert needed <= texts.keys()
    assert "Gin bonus" in texts and "Open a copy" not in texts
    assert len(texts) < 1.3 * len(needed)
    assert texts["%(num)s change"]["one"] == "%(num)s modification"
    assert texts["%(num)s change"]["other"] == "%(num)s modifications"
    assert client.get("/static/any/words/en.json").status_code == 404
