"""A browser on the page: Chromium, or Firefox if PARCURVE_BROWSER says so."""

import os
import shutil
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

IN_FIREFOX = os.environ.get("PARCURVE_BROWSER") == "firefox"


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="session")
def browser(downloads):
    firefox = shutil.which("firefox-esr")
    if IN_FIREFOX and not firefox:
        pytest.skip("Firefox is not installed as firefox-esr")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        if IN_FIREFOX:
            yield playwright.firefox.launch(
                channel="moz-firefox", executable_path=firefox, downloads_path=downloads
            )
        else:
            # With no chromium on PATH, Playwright takes the one that it installed.
            yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def open_page(browser, server):
    """It fails a test in which a script throws, the policy is broken, or anything is asked of another host."""
    pages, faults = [], []

    def opened(url):
        page = browser.new_page(viewport={"width": 1200, "height": 800})
        pages.append(page)
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda m: "Failed to load resource" in m.text or faults.append(m.text))
        page.on(
            "request",
            lambda r: r.url.removeprefix("blob:").startswith((server.url, "data:")) or faults.append(r),
        )
        page.goto(url)
        expect(page.locator("nav [aria-current]")).to_be_visible()
        return page

    yield opened
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture
def page(open_page, server):
    return open_page(server.url)


@pytest.fixture
def save(page, downloads, shell):
    """Clicks a control, and puts the file of this name that it downloads in the current folder."""

    def saved(control, name):
        if not IN_FIREFOX:
            with page.expect_download() as download:
                control.click()
            assert download.value.suggested_filename == name
            download.value.save_as(name)
            return Path(name)
        # Playwright is not told of Firefox's downloads. Firefox keeps a second file until one is whole.
        control.click()
        file, deadline = downloads / name, time.monotonic() + 60
        while not (list(downloads.iterdir()) == [file] and file.stat().st_size):
            assert time.monotonic() < deadline, list(downloads.iterdir())
            page.wait_for_timeout(50)
        return Path(shutil.move(file, name))

    return saved
