"""A script or stylesheet with all that it imports, as one text.

Plain HTTP gives a phone six connections, so sixty modules would cost it ten round trips.
Joined modules share one scope, so their top-level names must differ. A clash is a syntax error,
which tests/web/common/test_joining.py reports by name. ESLint allows only the forms read here.
"""

import json
import re
from pathlib import Path

from scorekeeper.wording.rule_choices import declarations_for_script

_IMPORT = re.compile(r'^(?:import \{[^}]*\} from|@import) "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)
_DECLARATIONS = '"the declarations go here"'


def joined(entry: Path) -> str:
    """Each file stands once, in the place of its first import."""
    seen = set()

    def with_imports(path: Path) -> str:
        if path in seen:
            return ""
        seen.add(path)
        source = path.read_text("utf-8")
        return _IMPORT.sub(lambda found: with_imports((path.parent / found[1]).resolve()), source)

    return with_declarations(_EXPORT.sub("", with_imports(entry.resolve())))


def with_declarations(source: str) -> str:
    """Puts the settings and presets that Python declares into static/play/gin/settings.js."""
    return source.replace(_DECLARATIONS, json.dumps(declarations_for_script(), ensure_ascii=False))
