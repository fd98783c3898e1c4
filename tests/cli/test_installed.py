"""The app as others get it: from a wheel, and through `flask`."""

import re
import subprocess
import sys
import sysconfig
import zipfile
from importlib.metadata import PathDistribution

from scorekeeper.settings import Settings
from tests.support.client import Client
from tests.support.phone import entry_for, gin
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


def test_the_wheel_runs_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(*tmp_path.glob("*.whl")) as wheel:
        wheel.extractall(site := tmp_path / "site")
    (metadata,) = site.glob("*.dist-info")
    assert {path.name for path in site.iterdir()} == {"scorekeeper", metadata.name}
    installed = PathDistribution(metadata)
    assert all("extra ==" in needed for needed in installed.requires if "pytest" in needed)
    script = installed.entry_points["scorekeeper"]
    paths = [str(site), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    launcher = LAUNCHER.format(paths=paths, module=script.module, function=script.attr)
    command = (sys.executable, "-I", "-S", "-c", launcher)

    with Server(Settings(tmp_path / "data"), command) as server:
        client = Client(server.port).start_game()
        assert client.send(entry_for(client.state, round=gin(0, 5)))[0] == 200
        page = client.request(client.game, accept="text/html").text
        assets = re.findall(r'"(/static/[^"]+\.(?:css|js))"', page)
        assert len(assets) >= 2
        assert {client.request(path).status for path in [*assets, "/worker.js"]} == {200}

    hosted = Settings(tmp_path / "data", "postgres://127.0.0.1/gin")
    assert "needs the postgres extra" in run_command(hosted, "groups", command=command).stderr


def test_flask_finds_the_app(sqlite_settings):
    flask = (sys.executable, "-m", "flask", "--app", str(ROOT / "app"))
    finished = run_command(sqlite_settings, "routes", command=flask)
    assert (finished.returncode, "/health" in finished.stdout) == (0, True), finished.stderr
