import gzip
import http.client
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from helpers import assert_refused
from playable import paths
from playable.dev.browsers import served


def get(address, path, **headers):
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=60)
    connection.request("GET", path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    response = connection.getresponse()
    body = response.read()
    connection.close()
    return response, body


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


def test_types_compression_and_caching(site):
    wasm = next(site.glob("runtime/*.wasm")).name
    with served(site) as address:
        page, _ = get(address, "/?from=slides", Accept_Encoding="gzip")
        binary, _ = get(address, f"/runtime/{wasm}")
        again, body = get(address, "/index.html", If_None_Match=page.headers["ETag"])
    assert (page.headers["Cache-Control"], page.headers["Content-Encoding"]) == ("no-cache", "gzip")
    assert binary.headers["Content-Type"] == "application/wasm"
    assert "immutable" in binary.headers["Cache-Control"]
    assert (again.status, body) == (304, b"")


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


def test_a_busy_port_is_explained(tmp_path, command):
    with served(tmp_path) as address:
        assert_refused(command("serve", "--port", urlsplit(address).port), "busy", "--port")


def test_serving_a_room_prints_the_address_and_a_qr_code(site):
    script = (
        "import pathlib, sys; from playable import cli; from playable.commands import publish;"
        "publish.default_folder = lambda: pathlib.Path(sys.argv[1]);"
        "cli.run(['serve', '--host', '127.0.0.2', '--port', '0'])"
    )
    arguments = [sys.executable, "-c", script, site]
    options = {"cwd": paths.PACKAGE.parent, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(arguments, **options) as server:
        try:
            address = server.stdout.readline().strip()
            assert "█" in server.stdout.readline()
            assert get(address, "/")[0].status == 200
        finally:
            server.terminate()
