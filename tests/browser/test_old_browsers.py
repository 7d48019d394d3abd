"""The oldest browsers that the site supports, and older ones, played by taking features away."""

import json
import re

import pytest
from playwright.sync_api import expect

from tab import tokens_on_cpython

LINK = "harsh-penalty.html#penalty=1.33"
NOTICE = "This browser is too old"
DAY, NIGHT, PAPER = "rgb(246, 239, 223)", "rgb(9, 24, 39)", "rgb(255, 255, 255)"

# Each is missing from at least one of the oldest browsers, and is silent about it.
NEWER_METHODS = r"\.(show|hide|toggle)Popover\(|\.checkVisibility\(|\bURL\.(canParse|parse)\("
TAKE_AWAY = """
for (const name of `Promise.withResolvers Promise.try Object.groupBy Map.groupBy Array.fromAsync
    Iterator Float16Array RegExp.escape AbortSignal.any URL.canParse URL.parse scheduler navigation
    requestIdleCallback Set.prototype.union Set.prototype.intersection Set.prototype.difference
    String.prototype.toWellFormed ArrayBuffer.prototype.transfer Uint8Array.fromBase64
    Response.prototype.bytes Blob.prototype.bytes ReadableStream.prototype.values Intl.Segmenter
    WebAssembly.Suspending WebAssembly.promising WebAssembly.JSTag`.split(/\\s+/)) {
  const path = name.split("."), last = path.pop();
  delete path.reduce((owner, key) => owner[key], globalThis)[last];
}
delete ReadableStream.prototype[Symbol.asyncIterator];
"""
IN_WORKERS = """const Whole = Blob;
self.Blob = class extends Whole {
  constructor(parts, options) { super(options?.type ? [TAKE_AWAY, ...parts] : parts, options) }
}"""


def test_nothing_newer_than_the_oldest_browsers_ships(site):
    css = "".join(path.read_text("utf-8") for path in site.glob("assets/*.css"))
    described = re.findall(r'content:([^;{}]+?) ?/ ?""', css)
    assert described and all(f"content:{mark};" in css for mark in described)
    for script in site.glob("assets/*.js"):
        assert not re.search(NEWER_METHODS, script.read_text("utf-8"))


def test_python_runs_without_the_newer_features(tab):
    tab.page.add_init_script(
        f"{TAKE_AWAY}; const TAKE_AWAY = {json.dumps(TAKE_AWAY)}; {IN_WORKERS}"
    )
    assert tab.open(LINK).tokens() == tokens_on_cpython(LINK)
    assert tab.page.workers[-1].evaluate("typeof Promise.withResolvers") == "undefined"
    expect(tab.page.get_by_text(NOTICE)).to_be_hidden()


@pytest.mark.parametrize("system, own, other", [("light", DAY, NIGHT), ("dark", NIGHT, DAY)])
def test_the_compiled_colours_follow_the_system_the_switch_and_the_medium(
    new_tab, system, own, other
):
    tab = new_tab(color_scheme=system)
    tab.block("**/runtime/*")
    body = tab.open("harsh-penalty.html", "failed").page.locator("body")
    for colour in (own, other):
        expect(body).to_have_css("background-color", colour)
        tab.page.emulate_media(media="print")
        expect(body).to_have_css("background-color", PAPER)
        expect(body).to_have_css("color", "rgb(24, 40, 56)")
        tab.page.emulate_media(media="screen", forced_colors="active")
        expect(body).to_have_css("--gold", re.compile("highlight", re.IGNORECASE))
        tab.page.emulate_media(forced_colors="none")
        tab.page.get_by_role("button", name="Switch between day and night").click()


@pytest.mark.parametrize("feature", ["Array.prototype.toSorted", "window.DecompressionStream"])
def test_an_older_browser_gets_the_readable_page_and_a_notice(tab, feature):
    asked = []
    tab.page.on("request", lambda request: asked.append(request.url))
    tab.page.add_init_script(f"delete {feature}")
    tab.open("harsh-penalty.html#story=another", "failed")
    expect(tab.page.get_by_text(NOTICE)).to_be_visible()
    expect(tab.page.locator("[data-result] [data-token]").first).to_be_visible()
    assert not [url for url in asked if "/runtime/" in url]
