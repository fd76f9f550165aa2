import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.app.explorer.pages import FLAGS, Explorer

expect.set_options(timeout=120_000)  # only keeps a broken test from hanging


def pytest_collection_modifyitems(items):
    """The page sees only the API, so one kind of store is enough."""
    items[:] = [item for item in items if not ("browser" in item.fixturenames and "postgres-s3" in item.name)]


@pytest.fixture(scope="module")  # Playwright runs an event loop, which other modules' tests must not meet
def browser():
    if not (program := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the chromium program is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def browse(browser):
    """Opens the explorer of a server. The test fails if the page logs an error or asks another host."""
    opened = []

    def open_explorer(server, **options):
        opened.append(Explorer(browser.new_context(**options), server.url))
        return opened[-1]

    yield open_explorer
    for each in opened:
        each.page.context.close()
    assert [fault for each in opened for fault in each.faults] == []


@pytest.fixture
def explorer(browse, server, groups):
    return browse(server)
