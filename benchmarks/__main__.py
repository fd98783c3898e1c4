"""`python -m benchmarks [PART ...]` prints the figures in docs/performance.md."""

import platform
import sys
import tempfile
from pathlib import Path

from . import importing, large_club, load, pages, phone, pocket
from .rig import Rig

PARTS = {
    "pages": pages.run,
    "club": large_club.run,
    "load": load.run,
    "phone": phone.run,
    "pocket": pocket.run,
    "import": importing.run,
    "upload": importing.run_uploads,
}

if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"No such part: {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
print(f"Python {platform.python_version()} on {platform.platform()}")
with tempfile.TemporaryDirectory(prefix="scorekeeper-benchmark-") as folder:
    rig = Rig(Path(folder))
    for name in sys.argv[1:] or PARTS:
        print(f"\n{name.capitalize()}")
        PARTS[name](rig)
