"""The server answers only its own page."""

import asyncio
import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
from starlette.responses import Response

from encoders.web.guard import LARGEST_REQUEST, Guard
from tests.support import EXAMPLES
from tests.web.page import Page, Server


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("served")


@pytest.fixture(scope="module")
def server(folder):
    with Server(folder) as running:
        yield running


def send(server, path, body=None, **headers):
    address = urlsplit(server.address)
    connection = HTTPConnection(address.netloc)
    headers = {"Origin": f"http://{address.netloc}", **headers}
    headers = {name.replace("_", "-"): value for name, value in headers.items() if value}
    path = path if path.startswith("/") else address.path + path
    connection.request("GET" if body is None else "POST", path, body and json.dumps(body), headers)
    response = connection.getresponse()
    return response.status, response.read().decode()


def test_it_listens_on_loopback_alone(server):
    assert send(server, "")[0] == 200
    listening = [
        each for each in psutil.Process(server.process.pid).net_connections() if each.status == "LISTEN"
    ]
    assert [each.laddr.ip for each in listening] == ["127.0.0.1"]


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("api/new", {}, 200),
        ("/api/new", {}, 403),
        ("/wrong/api/new", {}, 403),
        ("api/new", {"Host": "other.test"}, 403),
        ("api/new", {"Origin": "http://other.test"}, 403),
        ("api/new", {"Origin": None}, 403),
        ("api/new", {"Content_Length": str(LARGEST_REQUEST + 1)}, 413),
        ("api/new", {"Transfer_Encoding": "chunked"}, 411),
    ],
)
def test_a_request_needs_the_token_the_host_the_origin_and_a_size(server, path, headers, status):
    assert send(server, path, {"size": 4}, **headers)[0] == status


@pytest.mark.parametrize(("port", "status"), [(80, 200), (81, 403)])
def test_only_port_80_may_be_left_out(port, status):
    headers = [(b"host", b"127.0.0.1"), (b"origin", b"http://127.0.0.1")]
    scope = {"type": "http", "method": "POST", "path": "/token/", "headers": headers}
    sent = asyncio.Queue()
    asyncio.run(Guard(Response(), "token", port)(scope, None, sent.put))
    assert sent.get_nowait()["status"] == status


def test_a_browser_without_the_token_gets_no_page(browser, server):
    browser.get(server.address.rsplit("/", 2)[0])
    assert "Open the whole address" in browser.page_source
    assert Page(browser, server.address).words("#save") == "Download"


def test_the_page_cannot_name_a_path(server, folder):
    path = str(EXAMPLES / "classic.txt")
    assert send(server, "api/open", {"text": path, "read_as": "", "guess": False})[0] == 422
    assert "error" in json.loads(send(server, "api/ask", {"question": "verdict", "text": path})[1])
    assert send(server, "../app.py")[0] == 404
    version = json.loads(send(server, "api/new", {"size": 4})[1])
    assert send(server, "api/save", {"text": "", "version": version})[0] == 422
    assert send(server, "api/save", {"text": "", "version": version, "path": "other.toml"})[0] == 400
    assert send(server, "api/keep-draft", {"name": "/../other", "text": "", "version": ""})[0] == 422
    assert list(folder.glob("*.toml")) == []


@pytest.mark.slow
def test_a_short_link_needs_fetch(server):
    status, reply = send(
        server, "api/open", {"text": "https://sudokupad.app/abc", "read_as": "", "guess": False}
    )
    assert (status, "--fetch" in reply) == (422, True)
