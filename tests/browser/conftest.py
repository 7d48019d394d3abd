import pytest
from playwright.sync_api import expect

from playable.dev.browsers import chromium, served
from tab import Tab

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    # Most tabs close within seconds, long before optimising their WebAssembly would pay.
    with chromium("--js-flags=--liftoff-only") as browser:
        yield browser


@pytest.fixture(scope="session")
def address(site):
    """The site under a sub-path, as GitHub Pages serves it."""
    with served(site.parent) as root:
        yield f"{root}{site.name}/"


@pytest.fixture
def new_tab(browser, address):
    """Open tabs. A test fails if one of them logs an error or calls another host."""
    tabs = []

    def open_tab(address=address, **options):
        defaults = {"service_workers": "block", "viewport": {"width": 1280, "height": 720}}
        tabs.append(Tab(browser.new_context(**defaults | options).new_page(), address))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    errors = [error for tab in tabs for error in tab.unexpected_errors()]
    assert not errors, "\n".join(errors)


@pytest.fixture
def tab(new_tab):
    return new_tab()
