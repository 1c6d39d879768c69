"""A real browser, for the tests of the report and of the server's page."""

import shutil
from contextlib import contextmanager

import pytest


@contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("needs Chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@contextmanager
def watched_page(browser, home):
    """A page that fails the test on an error in a script, or a request outside `home`."""
    page = browser.new_page(viewport={"width": 1300, "height": 850})
    faults = []

    def note_message(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    def keep_at_home(route):
        if route.request.url.startswith(home):
            route.continue_()
        else:
            faults.append(route.request.url)
            route.abort()

    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", note_message)
    page.route(lambda url: not url.startswith(home), keep_at_home)
    yield page
    page.close()
    assert not faults
