"""The real server, as a process of its own on loopback."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from textwrap import dedent

ROOT = Path(__file__).parents[2]
APP = (sys.executable, str(ROOT / "app.py"))


def app_after(setup):
    """The app as a command that first runs some Python of the test's own."""
    start = "from scorekeeper.cli import main; sys.exit(main())"
    script = f"import sys; sys.path.insert(0, {str(ROOT)!r})\n{dedent(setup)}\n{start}"
    return (sys.executable, "-c", script)


# A process that starts in the background inherits an ignored SIGINT, and so hears no Ctrl+C.
APP_IN_A_TERMINAL = app_after(
    "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def environment(settings, **more):
    """The environment in which a command uses these settings, and none of the user's own."""
    values = {"DATA_DIR": settings.data_dir, "DATABASE_URL": settings.database_url, **more}
    kept = {name: value for name, value in os.environ.items() if "SCOREKEEPER_" not in name}
    return kept | {f"SCOREKEEPER_{name}": str(value) for name, value in values.items()}


def run_command(settings, *arguments, command=APP):
    """The finished process, with its output as text."""
    return subprocess.run(
        [*command, *map(str, arguments)],
        env=environment(settings),
        cwd=settings.data_dir.parent,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} seconds"
        time.sleep(0.02)
    return result


class Server:
    def __init__(self, settings, command=APP, **more_settings):
        self.settings, self.command, self.port = settings, command, free_port()
        self.environment = environment(settings, **more_settings)
        self.url = f"http://127.0.0.1:{self.port}"
        settings.data_dir.mkdir(parents=True, exist_ok=True)
        self.log = settings.data_dir / f"server-{self.port}.log"
        self.process = None

    def launch(self):
        serve = [*self.command, "serve", "--host", "127.0.0.1", "--port", str(self.port)]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                serve, env=self.environment, cwd=self.log.parent, stdout=log, stderr=log
            )
        return self

    def wait(self):
        wait_until(lambda: "Ctrl+C" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        return self

    def start(self):
        return self.launch().wait()

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def output(self):
        return self.log.read_text("utf-8")

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
