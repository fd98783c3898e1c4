"""Earlier releases, from the repository's history."""

import io
import subprocess
import sys
import tarfile

from tests.support.servers import ROOT

_COMMITS = {
    1: "b28997fdbf34a23ddd90cfc036208f84d7598cfd",
    2: "9f6978c8932faa696bf012f7a1f53eb8f9214640",
    3: "9faec9a67ad3b6d6ae67156d228a2586619bf7d8",
}


def command_of(release, folder):
    """Checks the release out into the folder, and gives the command that runs it."""
    archiving = ["git", "archive", _COMMITS[release]]
    archive = subprocess.run(archiving, cwd=ROOT, capture_output=True, check=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return sys.executable, str(folder / "app.py")
