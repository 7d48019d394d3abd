import errno
import gzip
import http.client
import os
import shutil
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from time import sleep
from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest
from werkzeug import Request, Response

from helpers import assert_refused
from playable import paths
from playable.builder.output import TOP_FILES
from playable.dev.browsers import served


@contextmanager
def ask(address, path, **headers):
    """A response whose body is not yet read."""
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    with closing(http.client.HTTPConnection(urlsplit(address).netloc, timeout=60)) as connection:
        connection.request("GET", path, headers=headers)
        yield connection.getresponse()


def get(address, path, **headers):
    with ask(address, path, **headers) as response:
        return response, response.read()


@contextmanager
def serving(folder, *options):
    """The `serve` command on a folder as it is, and the address that it prints."""
    script = (
        "import pathlib, signal, sys; from playable import cli;"
        "from playable.commands import publish;"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        "publish.default_folder = lambda: pathlib.Path(sys.argv[1]);"
        "publish.build_if_stale = lambda *_: None;"
        "cli.run(['serve', '--port', '0', *sys.argv[2:]])"
    )
    arguments = [sys.executable, "-c", script, folder, *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(arguments, cwd=paths.PACKAGE.parent, **pipes) as server:
        try:
            yield server, server.stdout.readline().strip()
        finally:
            server.terminate()


def test_thirty_cold_clients_all_get_the_whole_site(site):
    files = [site / "doom-loop.html", *site.glob("assets/*"), *site.glob("runtime/*")]
    expected = {f"/{path.relative_to(site).as_posix()}": path.read_bytes() for path in files}

    def visit(_):
        for path, content in expected.items():
            response, body = get(address, path, Accept_Encoding="gzip")
            zipped = response.headers["Content-Encoding"]
            assert (gzip.decompress(body) if zipped else body) == content
        return True

    with served(site) as address, ThreadPoolExecutor(30) as room:
        assert list(room.map(visit, range(30))) == [True] * 30


def test_a_class_on_stalled_links_holds_nobody_up_and_leaves_the_screen_alone(tmp_path):
    (tmp_path / "index.html").write_text("home")
    (tmp_path / "weights").write_bytes(weights := bytes(20_000_000))
    with serving(tmp_path) as (server, address):
        with ExitStack() as room:
            stalled = [room.enter_context(ask(address, "/weights")) for _ in range(30 * 6)]
            assert get(address, "/")[1] == b"home"
            assert stalled[0].read() == weights
        assert get(address, "/missing")[0].status == 404
        server.send_signal(signal.SIGINT)
        printed, said = server.communicate(timeout=30)
    assert (server.returncode, printed, len(said.splitlines())) == (0, "", 1)


def test_types_compression_and_caching(site):
    wasm = next(site.glob("runtime/wasm-*")).name
    with served(site) as address:
        page, _ = get(address, "/?from=slides", Accept_Encoding="gzip")
        binary, _ = get(address, f"/runtime/{wasm}")
        again, body = get(address, "/index.html", If_None_Match=page.headers["ETag"])
        rest, tail = get(address, f"/runtime/{wasm}", Range="bytes=1000-")
        refused, _ = get(address, "/", Accept_Encoding="gzip;q=0")
    assert (page.headers["Cache-Control"], page.headers["Content-Encoding"]) == ("no-cache", "gzip")
    assert "immutable" in binary.headers["Cache-Control"]
    assert (again.status, body) == (304, b"")
    assert page.headers["Content-Type"] == "text/html; charset=utf-8"
    assert (rest.status, tail) == (206, (site / "runtime" / wasm).read_bytes()[1000:])
    assert refused.headers["Content-Encoding"] is None


def test_a_file_is_compressed_once_for_a_whole_class(tmp_path, monkeypatch):
    (tmp_path / "index.html").write_text("home")
    monkeypatch.setattr("gzip.compress", slowly := Mock(side_effect=lambda *_: sleep(0.2) or b""))
    with served(tmp_path) as address, ThreadPoolExecutor(30) as room:
        list(room.map(lambda _: get(address, "/", Accept_Encoding="gzip"), range(30)))
    assert slowly.call_count == 1


def test_a_rebuilt_file_of_the_same_size_is_sent_afresh(tmp_path):
    (script := tmp_path / "sw.js").write_text("old")
    with served(tmp_path) as address:
        old, _ = get(address, "/sw.js", Accept_Encoding="gzip")
        script.write_text("new")
        _, body = get(address, "/sw.js", Accept_Encoding="gzip", If_None_Match=old.headers["ETag"])
    assert gzip.decompress(body) == b"new"
    assert list(tmp_path.iterdir()) == [script]


def test_middleware_can_rewrite_a_page_and_stall_half_way(tmp_path):
    (tmp_path / "index.html").write_text("before")
    resume = threading.Event()

    def tamper(site):
        def trickle(page):
            yield page[:2]
            resume.wait(60)
            yield page[2:]

        @Request.application
        def app(request):
            page = Response.from_app(site, request.environ | {"HTTP_ACCEPT_ENCODING": ""}).data
            return Response(trickle(page.replace(b"before", b"after")), mimetype="text/html")

        return app

    with served(tmp_path, tamper) as address, ask(address, "/", Accept_Encoding="gzip") as response:
        assert response.read1() == b"af"
        resume.set()
        assert response.read() == b"ter"
    with pytest.raises(ConnectionRefusedError):
        get(address, "/")


@pytest.mark.parametrize(
    "path", ["/../secret", "/%2e%2e/secret", "/..%5csecret", "/link", "/.hidden", "/inner", "/%00"]
)
def test_nothing_outside_the_site_is_served(tmp_path, path):
    (folder := tmp_path / "site" / "inner").mkdir(parents=True)
    (tmp_path / "secret").write_text("secret")
    (folder.parent / ".hidden").write_text("secret")
    (folder.parent / "link").symlink_to(tmp_path / "secret")
    with served(folder.parent) as address:
        assert get(address, path)[0].status == 404


def test_a_change_rebuilds_with_the_new_python_and_a_failed_build_is_survived(tmp_path):
    """A copy of the checkout, whose builder is one line long."""
    package = shutil.copytree(paths.PACKAGE, tmp_path / "pysrc/playable")
    for name in TOP_FILES:
        shutil.copy(paths.ROOT / name, tmp_path)

    def edit(page):
        (tmp_path / "draft").write_text(f"published_site = lambda *_: {{'index.html': {page}}}")
        (tmp_path / "draft").replace(package / "builder/site.py")

    def wait_for(words):
        assert any(words in line for line in server.stderr)

    edit("b'first'")
    serve = [sys.executable, "-P", "-m", "playable", "serve", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    variables = os.environ | {"PYTHONPATH": str(package.parent)}
    with subprocess.Popen(serve, env=variables, **pipes) as server:
        (deadline := threading.Timer(120, server.terminate)).start()
        try:
            address = server.stdout.readline().strip()
            edit("(")
            wait_for("SyntaxError")
            wait_for("failed")
            assert get(address, "/")[1] == b"first"
            edit("b'second'")
            wait_for("Rebuilt")
            assert get(address, "/")[1] == b"second"
        finally:
            deadline.cancel()
            server.terminate()


def test_a_busy_port_is_explained(tmp_path, command):
    with served(tmp_path) as address:
        assert_refused(command("serve", "--port", urlsplit(address).port), "busy", "--port")


def test_a_bad_host_is_explained(command, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address (while binding)")

    monkeypatch.setattr("socket.create_server", refuse)
    assert_refused(command("serve", "--host", "elsewhere"), "requested address.", "--host 0.0.0.0")


def test_serving_a_room_prints_the_address_and_a_qr_code(site):
    with serving(site, "--host", "127.0.0.2") as (server, address):
        assert "█" in server.stdout.readline()
        assert get(address, "/")[0].status == 200
