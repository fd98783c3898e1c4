import re
from collections import Counter

from scorekeeper.web.common.assets import joined
from tests.support.servers import ROOT

DECLARED = re.compile(r"^(?:async function|function|const|let|class) (\w+)", re.MULTILINE)


def test_no_script_joins_two_modules_that_declare_the_same_name():
    for script in (ROOT / "static").rglob("*.js"):
        names = Counter(DECLARED.findall(joined(script)))
        assert [name for name, count in names.items() if count > 1] == [], script


def test_a_module_stands_once_and_before_those_that_import_it(tmp_path):
    (tmp_path / "shared.js").write_text("export const one = 1;")
    (tmp_path / "middle.js").write_text('import { one } from "./shared.js";\nexport const two = 2;')
    entry = tmp_path / "entry.js"
    entry.write_text(
        'import { two } from "./middle.js";\nimport { one } from "./shared.js";\ngo();'
    )
    assert joined(entry).split() == ["const", "one", "=", "1;", "const", "two", "=", "2;", "go();"]
