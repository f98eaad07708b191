"""Work outlasts tabs and servers, and nothing replaces it without a question."""

import json
import mimetypes
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import Request, urlopen

import pytest
from selenium.webdriver import Keys

from encoders.web.server import make_app
from encoders.web.storage import Storage
from tests.web.page import Page, Server

pytestmark = pytest.mark.slow
GOOD = "size = 4\n"


@pytest.fixture
def file(tmp_path):
    (tmp_path / "mine.toml").write_text(GOOD)
    return tmp_path / "mine.toml"


def post(server, call, **body):
    origin = urljoin(server.address, "/").rstrip("/")
    return urlopen(Request(f"{server.address}api/{call}", json.dumps(body).encode(), {"Origin": origin}))


def drafts_of(server):
    with post(server, "start") as reply:
        return sorted(draft["text"] for draft in json.load(reply)["drafts"])


@contextmanager
def tab(browser, server):
    before = browser.current_window_handle
    browser.switch_to.new_window("tab")
    try:
        yield Page(browser, server.address)
    finally:
        browser.close()
        browser.switch_to.window(before)


def write(page, *keys):
    page.find("#tab-file").click()
    page.find("#text").send_keys(*keys)


def test_each_tab_has_a_draft_and_closed_tabs_give_theirs_back(browser, file):
    one, two = GOOD + "# one", GOOD + "# two"
    with Server(file.parent, file) as server:
        with tab(browser, server) as first:
            write(first, "# one")
            first.wait(lambda: drafts_of(server) == [one])
            with tab(browser, server) as second:
                assert (second.text, second.words("#drafts")) == (GOOD, "")
                write(second, "# two")
                second.wait(lambda: drafts_of(server) == [one, two])
                browser.refresh()
                second.wait(lambda: second.text == two and drafts_of(server) == [one, two])
        with tab(browser, server) as page:
            assert page.text == two
            page.press("Restore")
            page.press("Keep my work")
            page.save()
            page.wait(lambda: drafts_of(server) == [one])
            page.changing(page.press, "Restore")
            page.wait(lambda: page.words("#drafts") == "")
            assert (page.text, file.read_text()) == (one, two)
            page.press("Save")
            page.wait(lambda: "changed by another program" in page.words("#notice"))


def test_a_second_server_only_offers_the_draft_of_the_first(browser, file):
    with Server(file.parent, file) as one, Server(file.parent, file) as two, tab(browser, one) as first:
        write(first, "# one")
        first.wait(lambda: drafts_of(one) == [GOOD + "# one"])
        with tab(browser, two) as second:
            assert second.text == GOOD
            second.press("Delete", "#drafts")
            assert drafts_of(one) == [GOOD + "# one"]
            second.press("Delete it")
            second.wait(lambda: drafts_of(one) == [])


def test_text_that_is_typed_while_the_server_is_down_is_kept(browser, file):
    with ExitStack() as tabs:
        with Server(file.parent, file) as server:
            page = tabs.enter_context(tab(browser, server))
        write(page, "# meanwhile")
        with Server(file.parent, file) as server, tab(browser, server) as page:
            assert page.text == GOOD + "# meanwhile"
            page.wait(lambda: drafts_of(server) == [page.text])


def test_a_draft_of_the_first_release_is_restored(browser, tmp_path):
    [state] = Path(__file__).parents[1].glob("*/*/state")
    shutil.copytree(state, tmp_path / "state")
    with Server(tmp_path) as server:
        [text] = drafts_of(server)
        with tab(browser, server) as page:
            assert page.text == text


def test_a_mistake_is_marked_and_is_saved_only_on_request(browser, file):
    with Server(file.parent, file) as server, tab(browser, server) as page:
        write(page, "\ntitel = 1\n")
        page.wait(lambda: page.words("#text-error").startswith("line 3: unknown key 'titel'"))
        assert page.find("#lines .wrong") == page.find("#lines :nth-child(3)")
        page.holding(Keys.CONTROL, "s")
        page.wait(lambda: browser.find_elements("id", "consent"))
        page.press("Go back")
        assert file.read_text() == GOOD
        page.press("Save")
        page.press("Save with the mistake")
        page.wait(lambda: file.read_text() == page.text)
        write(page, Keys.CONTROL, "a", Keys.NULL, GOOD, '[[rules]]\nkind = "custom"\nrequire = "sum(1) > 1"')
        page.wait(lambda: "expected a list" in page.words("#text-error"))
        assert page.find("#lines .wrong") == page.find("#lines :nth-child(4)")


def test_a_new_grid_asks_first_and_save_takes_what_is_being_typed(browser, file):
    with Server(file.parent, file) as server, tab(browser, server) as page:
        page.give("r1c1", 3)
        text = page.text
        page.find("#open").click()
        page.press("6\N{MULTIPLICATION SIGN}6")
        page.press("Keep my work")
        page.press("Cancel")
        assert (page.text, drafts_of(server)) == (text, [text])
        page.find("#clues summary").click()
        page.fill("#puzzle-form", title="Typed")
        page.save()
        assert "Typed" in file.read_text()


def test_of_two_servers_that_save_at_once_one_is_refused(file):
    def save(server, text, version):
        try:
            return post(server, "save", text=text, version=version).status
        except HTTPError as refusal:
            return refusal.status

    with Server(file.parent, file) as one, Server(file.parent, file) as two, ThreadPoolExecutor() as threads:
        for number in range(100):
            version = json.load(post(one, "saved"))["version"]
            texts = [f"# {number} one", f"# {number} two"]
            statuses = list(threads.map(save, [one, two], texts, [version] * 2))
            assert sorted(statuses) == [200, 409]
            assert file.read_text() == texts[statuses.index(200)]


def test_a_server_stops_quietly_while_questions_run_and_wait(file):
    with Server(file.parent, file) as server:
        replies = [post(server, "ask", question="count", text="size = 16") for _ in range(6)]
    for reply in replies:
        assert json.loads(reply.readlines()[-1]) == {"error": "the server was stopped"}


def test_scripts_are_scripts_whatever_the_system_says():
    mimetypes.add_type("text/plain", ".js")
    make_app("token", Storage(None, ""), None, False)
    assert mimetypes.guess_type("main.js")[0] == "text/javascript"
