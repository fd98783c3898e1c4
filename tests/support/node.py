"""Running the script's pure modules in Node, with no browser."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import playwright

from scorekeeper.web.common.assets import joined
from tests.support.servers import ROOT

# Playwright, which the tests need anyway, brings a Node of its own.
NODE = shutil.which("node") or Path(playwright.__file__).parent / "driver/node"
_PAGE = """
const nowhere = { dataset: {} };
globalThis.document = { documentElement: nowhere, querySelector: () => nowhere };
globalThis.addEventListener = () => {};
"""


def with_module(module, script):
    return f"{{{_PAGE}{joined(ROOT / 'static' / module)}\n{script}}}"


def run_script(module, function, given):
    """Calls the text of a function on each of `given`. It may use all that the module can see."""
    call = f"console.log(JSON.stringify({json.dumps(given)}.map({function})));"
    done = subprocess.run(
        [NODE, "-"],
        input=with_module(module, call),
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"TZ": "UTC"},
    )
    assert done.returncode == 0, done.stderr[-2000:]
    return json.loads(done.stdout)
