"""Fixtures for every test of the project: the command line, git, and ready-made workspaces."""

import gc
import json
import os
import shutil
import signal
import subprocess
import sys
from functools import cache
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner

from cardwright.cli.main import main

# These start first. Left till last, each would run alone while the other cores stood idle.
LONGEST_FILES = (
    *("test_whole_class.py", "test_grade.py", "test_gradescope.py", "test_all_or_nothing.py"),
    *("test_book.py", "test_in_the_browser.py", "test_each_set.py", "test_text_templates.py"),
    *("test_card_and_twin.py", "test_rewrites.py", "test_any_order.py", "test_drop.py"),
)


def pytest_configure():
    # A background job ignores Ctrl-C, and so would every command that a test stops with it.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(items):
    rank = {name: place for place, name in enumerate(LONGEST_FILES)}
    items.sort(key=lambda item: rank.get(item.path.name, len(rank)))
    gc.freeze()  # All that exists by now lasts the whole run, so the collector may pass over it.


@pytest.fixture(scope="session", autouse=True)
def _git_without_settings():
    """Tests see git as a new machine has it: no name, and none of the developer's settings."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("GIT_")]:
            patch.delenv(name)
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        yield


@pytest.fixture(scope="session")
def cli():
    """`cli("drop", 4, cwd=root)` runs a command in this process and gives click's Result.

    With `expect=CODE` it also asserts the exit code. An uncaught exception fails the test.
    """

    def run(*arguments, cwd=None, expect=None):
        with pytest.MonkeyPatch.context() as patch:
            if cwd is not None:
                patch.chdir(cwd)
            words = [str(argument) for argument in arguments]
            result = CliRunner().invoke(main, words, prog_name="cardwright", catch_exceptions=False)
        assert expect in (None, result.exit_code), result.output
        return result

    return run


@pytest.fixture(scope="session")
def lacking():
    """`lacking("Node 20")` skips a test that needs it. Where CI=true, nothing may be skipped."""

    def stop(what):
        if os.environ.get("CI") == "true":
            pytest.fail(f"This needs {what}, which CI must install.")
        pytest.skip(f"needs {what}")

    return stop


@pytest.fixture(scope="session")
def node(lacking):
    """Gives npm, once it is known that there is a Node to go with it."""
    is_recent = "process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)"
    npm = shutil.which("node") and shutil.which("npm")
    if not npm or subprocess.run(["node", "-e", is_recent]).returncode:
        lacking("Node 20 or later, with npm")
    return npm


@pytest.fixture(scope="session")
def git():
    """`git(root, "commit", "-am", "Work")` runs git as a learner would, and gives its output."""

    def run(root, *arguments):
        identity = ["-c", "user.name=learner", "-c", "user.email=learner@example.com"]
        done = subprocess.run(
            ["git", *identity, *map(str, arguments)],
            cwd=root,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    return run


@pytest.fixture(scope="session")
def copy_workspace(tmp_path_factory):
    """`copy_workspace(target, caught_up=4, drop=4)` copies a workspace that is built only once."""
    from cardwright.workspace.catching_up import catch_up
    from cardwright.workspace.creation import create_workspace
    from cardwright.workspace.drops import open_drop
    from cardwright.workspace.modules import start_module

    @cache
    def original(caught_up, started, drop) -> Path:
        workspace = create_workspace(tmp_path_factory.mktemp("workspace"))
        if caught_up:
            catch_up(workspace, caught_up)
        if started:
            start_module(workspace, started)
        if drop:
            open_drop(workspace, drop)
        return workspace.root

    def copy(target, caught_up=0, *, started=0, drop=0) -> Path:
        shutil.copytree(original(caught_up, started, drop), target)
        return target

    return copy


@pytest.fixture
def make_workspace(copy_workspace, tmp_path):
    """`make_workspace()` is fresh from `init`. Gives the root, whose name is an awkward one.

    `make_workspace(3, started=4, drop=4)` has also run `catch-up 3`, `start-module 4`, `drop 4`.
    """

    def make(caught_up=0, *, started=0, drop=0, name="Zoë's engine"):
        return copy_workspace(tmp_path / name, caught_up, started=started, drop=drop)

    return make


@pytest.fixture(scope="session")
def chromium(lacking):
    """One headless browser for the whole run: CARDWRIGHT_CHROMIUM, or the one on the PATH."""
    # The shell draws the same pages as the whole browser, for much less work.
    usual = ["chromium-headless-shell", "chromium", "chromium-browser"]
    names = [os.environ.get("CARDWRIGHT_CHROMIUM", ""), *usual]
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        lacking("chromium on the PATH, or named by CARDWRIGHT_CHROMIUM")
    from playwright.sync_api import sync_playwright

    flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        yield browser
        browser.close()


@pytest.fixture
def browse(chromium):
    """`browse(url_or_path, width=390, dark=True)` opens a tab, and gives Playwright's Page.

    The test fails on a console error, an uncaught exception, or a request for anything but that
    server, or that file's folder. `page.complaints` lists them, for a test that expects one.
    """
    pages = []

    def open_page(target, *, width=1280, height=800, dark=False, **options):
        if isinstance(target, Path):
            url, home = target.as_uri(), target.parent.as_uri() + "/"
        else:
            url, home = target, "/".join(target.split("/")[:3]) + "/"
        page = chromium.new_page(
            viewport={"width": width, "height": height},
            color_scheme="dark" if dark else "light",
            **options,
        )
        page.set_default_timeout(20_000)
        page.complaints = complaints = []
        pages.append(page)

        def is_outside(address):
            return not address.startswith((home, "data:", "blob:", "about:"))

        def refuse(route):
            complaints.append(f"outside request: {route.request.url}")
            route.abort()

        def on_console(message):
            if message.type == "error":
                complaints.append(f"console: {message.text} ({message.location['url']})")

        page.context.route(is_outside, refuse)
        page.on("console", on_console)
        page.on("pageerror", lambda error: complaints.append(f"uncaught: {error}"))
        page.goto(url)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert [complaint for page in pages for complaint in page.complaints] == []


class Served:
    """`cardwright play` in a process of its own."""

    def __init__(self, root, *arguments):
        command = [sys.executable, "-m", "cardwright", "play", *map(str, arguments)]
        self.process = subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, encoding="utf-8")
        self.said = []
        for line in self.process.stdout:
            self.said.append(line)
            if line.startswith("Play at"):
                break
        self.address = self.said[-1].split()[2]
        self.host = urlsplit(self.address).netloc

    def request(self, method, path, body=None, **headers):
        connection = HTTPConnection(self.host, timeout=60)
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return response.status, response.read().decode()
        finally:
            connection.close()

    def ask(self, call, about=None):
        status, text = self.request("POST", call, json.dumps(about), Origin=f"http://{self.host}")
        assert status == 200, text
        return json.loads(text)

    def stop(self):
        self.process.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
        try:
            self.process.communicate(timeout=20)
        finally:
            self.process.kill()


def _serving():
    started = []

    def start(root, *arguments):
        started.append(Served(root, *arguments))
        return started[-1]

    yield start
    for each in started:
        each.stop()


serve = pytest.fixture(_serving, name="serve")
serve_for_module = pytest.fixture(_serving, name="serve_for_module", scope="module")
