"""Real JupyterLab in headless Chromium, on the sample. With SCREENSHOTS set, on the real data."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from urllib.parse import quote

import pytest
from playwright.sync_api import expect, sync_playwright

from countwise import datasets
from countwise._support import bundled

PATIENCE_MS = 120_000
OFFLINE_LAB = [
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
]
OFFLINE_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """The served folder, and a function that gives a notebook's address."""
    home, token = tmp_path_factory.mktemp("jupyter"), secrets.token_hex(16)
    folder = shutil.copytree(bundled.NOTEBOOKS, home / "notebooks")
    settings = home / "config/lab/user-settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings"
    settings.parent.mkdir(parents=True)
    settings.write_text('{"windowingMode": "none"}')  # keep every cell in the page
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}", "--expose-app-in-browser"]
    environment = os.environ | {
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_TOKEN": token,
        "COUNTWISE_DATA": str(datasets.data_folder() if os.environ.get("SCREENSHOTS") else home / "no-data"),
    }
    command = [sys.executable, "-m", "jupyterlab", *options, *OFFLINE_LAB]
    with (
        open(home / "log", "w") as log,
        subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log) as server,
    ):
        try:
            while "is running at" not in (home / "log").read_text():
                assert server.poll() is None, (home / "log").read_text()
                time.sleep(0.2)
            yield folder, lambda name: f"http://127.0.0.1:{port}/lab/tree/{quote(name)}?token={token}&reset"
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert chromium, "this test needs chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE_CHROMIUM)


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1250, "height": 1300})
    page.set_default_timeout(PATIENCE_MS)
    expect.set_options(timeout=PATIENCE_MS)
    yield page
    page.evaluate("window.jupyterapp?.shell.currentWidget?.sessionContext?.shutdown()")
    page.close()
