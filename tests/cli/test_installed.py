"""The app as others get it: from a wheel, from a git URL, and through `flask`."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import PathDistribution

import pytest

from scorekeeper.settings import Settings
from tests.support.client import Client
from tests.support.phone import change, gin
from tests.support.servers import ROOT, Server, run_command

# Without `site`, the checkout is out of reach. The libraries are this environment's, less those
# that only the tests and the postgres extra bring.
LAUNCHER = """
import sys
sys.path += {paths!r}
sys.modules.update(dict.fromkeys(["pytest", "hypothesis", "playwright", "pypdf", "psycopg"]))
from {module} import {function} as main
sys.exit(main())
"""


def run(*command, folder=ROOT):
    finished = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr


def wheel(folder):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the files as they are now, less those that git ignores."""
    not_source = shutil.ignore_patterns(".git", ".venv", ".ci", ".*_cache", "tests")
    repository = shutil.copytree(ROOT, folder / "repository", ignore=not_source)
    run("git", "init", folder=repository)
    run("git", "add", ".", folder=repository)
    author = ("-c", "user.name=Test", "-c", "user.email=test@gin.test")
    run("git", *author, "commit", "--no-gpg-sign", "-m", "Release", folder=repository)
    return f"git+{repository.as_uri()}"


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(folder) for path in files}


@pytest.mark.slow
@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_app_serves_outside_the_checkout(tmp_path, source):
    site = tmp_path / "site"
    offline = ("--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check")
    run(sys.executable, "-m", "pip", "install", *offline, "--target", site, source(tmp_path))
    (metadata,) = site.glob("*.dist-info")
    assert {path.name for path in site.iterdir()} == {"bin", "scorekeeper", metadata.name}
    assert files_in(ROOT / "scorekeeper") <= files_in(site / "scorekeeper")
    for name in ("static", "templates"):
        assert files_in(ROOT / name) == files_in(site / "scorekeeper" / name)
    installed = PathDistribution(metadata)
    assert all("extra ==" in needed for needed in installed.requires if "pytest" in needed)
    script = installed.entry_points["scorekeeper"]
    paths = [str(site), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    launcher = LAUNCHER.format(paths=paths, module=script.module, function=script.attr)
    command = (sys.executable, "-I", "-S", "-c", launcher)

    with Server(Settings(tmp_path / "data"), command) as server:
        client = Client(server.port).start_game()
        assert client.send(change(round=gin(0, 5)))[0] == 200
        page = client.request(client.game, accept="text/html").text
        assets = re.findall(r'"(/static/[^"]+\.(?:css|js))"', page)
        assert len(assets) >= 2
        assert {client.request(path).status for path in [*assets, "/worker.js"]} == {200}
        words = client.request("/static/any/words/de.json").text
        assert json.loads(words)["Rematch"] == "Revanche"

    hosted = Settings(tmp_path / "data", "postgres://127.0.0.1/gin")
    assert "needs the postgres extra" in run_command(hosted, "groups", command=command).stderr


def test_flask_finds_the_app(sqlite_settings):
    flask = (sys.executable, "-m", "flask", "--app", str(ROOT / "app"))
    finished = run_command(sqlite_settings, "routes", command=flask)
    assert (finished.returncode, "/health" in finished.stdout) == (0, True), finished.stderr
