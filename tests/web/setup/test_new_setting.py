"""A setting that is declared in gin/rules.py, and nowhere else, reaches the pages."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]
PLACE = "    game_bonus: int = Setting("
DECLARATION = """\
    comeback_bonus: int = Setting(
        WholeNumber(0, 50),
        Message("Comeback bonus"),
        brief=_if_set(Message("comeback %(value)d")),
        explained=_if_set(Message("A winner who was behind adds %(value)d.")),
        needs=["ends"],
    ).defaulting_to(0)
"""
VISIT = """
import json, pathlib
from scorekeeper.settings import Settings
from scorekeeper.web import create_app
from tests.support.phone import Phone, change
from tests.support.node import run_script

phone = Phone(create_app(Settings(pathlib.Path("data"))))
form = run_script(
    "play/rules_form/rules_view.js",
    "() => settingsView(new RulesDraft({ rules: DECLARED.defaults, players: 2 }, {}))",
    [0],
)
phone.start(comeback_bonus=40)
error = phone.send(change(rules={"comeback_bonus": 51})).json["refusal"]["message"]
print(json.dumps([str(form), error, phone.open(f"{phone.game}/rules").text]))
"""


def test_a_declaration_gives_a_field_a_validator_and_a_line_in_the_rules(tmp_path):
    for folder in ("scorekeeper", "templates", "static", "tests/support"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "tests/__init__.py").touch()
    source = tmp_path / "scorekeeper/gin/rules.py"
    source.write_text(source.read_text("utf-8").replace(PLACE, DECLARATION + PLACE), "utf-8")
    output = subprocess.check_output([sys.executable, "-c", VISIT], cwd=tmp_path)
    form, error, rules = json.loads(output)
    assert "Comeback bonus" in form
    assert "must be a whole number from 0 to 50, not “51”" in error
    assert "comeback 40" in rules
    assert "A winner who was behind adds 40." in rules.partition("The end")[2]
