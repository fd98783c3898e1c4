"""Starting WebKit and Firefox at phone size, through Selenium.

Each browser is told that the app's server is its proxy. So http://gin.test reaches the app with no
name lookup and is no secure context, and what a browser asks of its maker never leaves loopback.
"""

import os
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy
from urllib3.exceptions import HTTPError

from tests.support.servers import free_port

WIDTH, HEIGHT = 360, 550
_SECONDS_TO_START = 45


@contextmanager
def firefox(server, folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.enable_bidi = True
    options.proxy = _proxy(server)
    for name in (
        "network.proxy.failover_direct",
        "network.proxy.allow_bypass",
        "network.connectivity-service.enabled",
        "network.captive-portal-service.enabled",
        "dom.security.https_first",
    ):
        options.set_preference(name, False)
    options.set_preference("network.dns.disabled", True)
    service = webdriver.FirefoxService(
        _program("geckodriver"),
        port=free_port(),
        service_args=["--host", "127.0.0.1"],
        env=_environment(folder),
        log_output=str(folder / "driver.log"),
    )
    with webdriver.Firefox(options, service) as driver:
        # Its window cannot be made this narrow.
        viewport = {"width": WIDTH, "height": HEIGHT}
        driver.browsing_context.set_viewport(driver.current_window_handle, viewport=viewport)
        yield driver


@contextmanager
def webkit(server, folder):
    driver_program = _program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    options.proxy = _proxy(server)
    # Without this, the toolbar keeps the window wider than a phone.
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0; }")
    with _virtual_screen() as display:
        service = webdriver.WebKitGTKService(
            driver_program,
            port=free_port(),
            service_args=["--host=127.0.0.1"],
            env=_environment(folder) | {"DISPLAY": display, "GDK_BACKEND": "x11"},
            log_output=str(folder / "driver.log"),
        )
        with _start_webkit(options, service) as driver:
            toolbar = driver.execute_script("return outerHeight - innerHeight")
            driver.set_window_size(WIDTH, HEIGHT + toolbar)
            yield driver


def _start_webkit(options, service, tries=3):
    """If the browser dies as it starts, its driver never answers, so the driver is started anew."""
    watchdog = threading.Timer(_SECONDS_TO_START, lambda: service.process.kill())
    watchdog.start()
    try:
        return webdriver.WebKitGTK(options, service)
    except HTTPError:
        if tries == 1:
            raise
    finally:
        watchdog.cancel()
    again = webdriver.WebKitGTKService(
        service.path, port=free_port(), service_args=["--host=127.0.0.1"], env=service.env
    )
    return _start_webkit(options, again, tries - 1)


def _program(*names):
    """From the path, or from where .ci/run puts geckodriver."""
    path = os.pathsep.join([os.environ["PATH"], f"{sys.prefix}/geckodriver/bin"])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    pytest.skip(f"needs {names[0]}, which .ci/run installs")


def _proxy(server):
    """Without `noProxy`, WebKit would ask the app for the pages of a static host on loopback."""
    address = f"127.0.0.1:{server.port}"
    proxies = {"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]}
    return Proxy({"proxyType": "manual"} | proxies)


def _environment(folder):
    """A home of its own, and none of the user's desktop or proxies."""
    homes = ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR")
    return dict.fromkeys(homes, str(folder)) | {
        "PATH": os.environ["PATH"],
        "LANG": "C.UTF-8",
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
        "NO_AT_BRIDGE": "1",
    }


@contextmanager
def _virtual_screen():
    command = [_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()
