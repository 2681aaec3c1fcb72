import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=chromium, args=[only_loopback])


@pytest.fixture
def open_page(browser):
    """Fails the test if a page throws, or asks another host for anything."""
    faults, pages = [], []

    def open_at(url, **options):
        pages.append(page := browser.new_page(**{"locale": "en-US"} | options))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
        page.goto(url)
        page.wait_for_selector("#examples button", state="attached")
        return page

    yield open_at
    for page in pages:
        page.close()
    assert faults == []
