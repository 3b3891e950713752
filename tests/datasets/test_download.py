import gzip
import hashlib
import os
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner

from countwise._support import bundled
from countwise.cli import countwise
from countwise.datasets import download
from countwise.errors import InputError

FILES = {
    "hansards/training/hansard.36.1.house.debates.001.e": b"first\n",
    "hansards/training/hansard.36.2.house.debates.001.e": b"late\n",
    "letters/textA.txt": b"a" * 1000,
}
FIRST, LATE, TEXT = FILES


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        name = self.path[1:]
        self.server.asked.append(name)
        self.server.connections.add(self.client_address)
        fault = self.server.fault if name == TEXT else None
        if self.server.passing_faults:
            fault = self.server.passing_faults.pop(0)
        status, headers = self.server.refusals.pop(0) if self.server.refusals else (200, {})
        if fault == "silent":
            return
        self.send_response(404 if fault == "gone" else status)
        for header in {"Content-Length": len(FILES[name]), **headers}.items():
            self.send_header(*header)
        self.end_headers()
        spoiled = {"cut": FILES[name][:3], "stalled": FILES[name][:3], "changed": FILES[name].upper()}
        self.wfile.write(spoiled.get(fault, FILES[name]))
        self.close_connection = fault == "cut"

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.fault, server.folder = [], None, tmp_path / "data"
        server.refusals, server.connections, server.waits = [], set(), []
        server.passing_faults = []
        monkeypatch.setattr(time, "sleep", server.waits.append)
        rows = [
            f"{name}\t{hashlib.sha256(content).hexdigest()}\thttp://127.0.0.1:{server.server_port}/{name}\n"
            for name, content in FILES.items()
        ]
        (tmp_path / "sources.tsv").write_text("file\tsha256\turl\n" + "".join(rows))
        monkeypatch.setattr(bundled, "SOURCES", tmp_path / "sources.tsv")
        monkeypatch.setenv("COUNTWISE_DATA", str(server.folder))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def fetch(*options):
    assert CliRunner().invoke(countwise, ["data", *options], catch_exceptions=False).exit_code == 0


def downloaded(server):
    files = (file for file in server.folder.rglob("*") if file.is_file())
    return {file.relative_to(server.folder).as_posix(): file.read_bytes() for file in files}


def test_the_rest_of_hansards_comes_on_request_and_nothing_comes_twice(server):
    fetch()
    assert set(downloaded(server)) == {FIRST, TEXT}
    fetch("--all")
    assert downloaded(server) == FILES
    assert server.asked == [FIRST, TEXT, LATE]


@pytest.mark.parametrize(("fault", "cause"), [("cut", "again"), ("gone", "404"), ("changed", "checksum")])
def test_a_failed_download_leaves_only_whole_files_and_can_be_resumed(server, fault, cause):
    server.fault = fault
    with pytest.raises(InputError, match=f"textA.txt: .*{cause}"):
        fetch()
    assert downloaded(server) == {FIRST: FILES[FIRST]}
    server.fault = None
    fetch()
    assert downloaded(server)[TEXT] == FILES[TEXT] and server.asked.count(FIRST) == 1


@pytest.mark.parametrize("fault", ["cut", "stalled", "changed"])
def test_a_body_that_goes_wrong_is_asked_for_again(server, fault, monkeypatch):
    monkeypatch.setattr(download, "TIMEOUT_SECONDS", 0.5)
    server.passing_faults = [fault]
    fetch("--all")
    assert downloaded(server) == FILES and server.asked[:2] == [FIRST, FIRST]


def test_a_damaged_file_is_fetched_again_and_a_compressed_one_is_not(server):
    fetch()
    (server.folder / FIRST).write_text("damaged")
    (server.folder / TEXT).unlink()
    (server.folder / f"{TEXT}.gz").write_bytes(gzip.compress(FILES[TEXT]))
    fetch()
    assert server.asked == [FIRST, TEXT, FIRST] and downloaded(server)[FIRST] == FILES[FIRST]


def test_a_busy_server_is_waited_for_on_one_connection(server):
    server.refusals = [(429, {"Retry-After": "17"}), (503, {}), (502, {})]
    fetch("--all")
    assert downloaded(server) == FILES
    assert server.waits == [17, 2, 4] and len(server.connections) == 1


def test_a_server_that_stays_busy_or_silent_is_given_up(server, monkeypatch):
    server.refusals = [(503, {})] * 8
    with pytest.raises(InputError, match="503"):
        fetch()
    server.fault = "silent"
    monkeypatch.setattr(download, "TIMEOUT_SECONDS", 0.5)
    with pytest.raises(InputError, match="timed out"):
        fetch()


def test_others_can_read_what_is_downloaded(server):
    before = os.umask(0o022)
    try:
        fetch()
    finally:
        os.umask(before)
    assert (server.folder / TEXT).stat().st_mode & 0o777 == 0o644
