"""Guessing, presenting, embedding and printing."""

import re

import pytest
from playwright.sync_api import expect

from playable.builder.pages import read_pages
from playable.dev.browsers import served
from playable.lessons import teach
from tab import tokens_on_cpython

GUIDES = teach.guides(None)
TAKEAWAYS = {page.name: page.takeaway for page in read_pages()}
OVERFLOW = "(root) => [root.scrollWidth - innerWidth, root.scrollHeight - innerHeight]"


def test_a_guess_and_a_challenge_are_judged_kept_and_forgotten(tab):
    page = tab.open("penalty-slider.html").page
    page.get_by_text("Guess first").click()
    tab.click("Never").shows("Not quite. The answer is: After some laps.")
    tab.click("Show me").has_link("penalty-slider.html#penalty=1.05")
    tab.click("Try it").click("Check").shows("Not yet. At 1.05")
    expect(tab.slider()).to_be_in_viewport()
    tab.slide(1.09).click("Check").shows("Solved!")
    assert tab.violations() == []
    page.reload()
    tab.shows("Challenge, solved")
    expect(page.locator("[data-solved]")).to_have_text("2")
    tab.click("Forget my guesses and challenges")
    expect(page.locator("[data-solved]")).to_have_count(0)
    assert page.evaluate("localStorage.length") == 0


def test_progress_of_version_1_opens_and_damaged_progress_does_no_harm(tab):
    tab.block("**/runtime/**")
    page = tab.open("doom-loop.html", "failed").page
    for stored, ticks in (
        ('{"harsh-penalty":{"guess":"“the”","solved":true}}', 1),
        ("[null", 0),
        ("7", 0),
    ):
        page.evaluate("(stored) => localStorage.setItem('playable.v1.progress', stored)", stored)
        page.reload()
        tab.engine_is("failed")
        expect(page.locator("[data-solved]")).to_have_count(ticks)


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)])
def test_a_clicker_walks_every_moment_with_no_python_and_no_scrolling(new_tab, size):
    tab = new_tab(viewport={"width": size[0], "height": size[1]})
    tab.block("**/runtime/**")
    page = tab.open("doom-loop.html#present=1", "failed").page
    expect(page.locator(".masthead")).to_be_hidden()
    for name, guide in GUIDES.items():
        for number, moment in enumerate(guide["moments"], 1):
            page.keyboard.press("PageDown")
            tab.shows(f"{number} / {len(guide['moments'])}", ".presenter")
            tab.shows(moment["say"] or TAKEAWAYS[name], ".presenter")
            expect(page.locator(".toy .caption").first).to_be_visible(
                visible=moment["say"][-1:] != "?"
            )
            expect(page.locator("[data-result]")).to_have_attribute("aria-busy", "false")
            assert max(page.locator("html").evaluate(OVERFLOW)) <= 0, (name, moment)
    tab.shows("The end.", ".presenter")
    assert tab.violations() == []
    for _ in guide["moments"]:
        page.keyboard.press("PageUp")
    tab.shows(TAKEAWAYS["harsh-penalty"], ".presenter")


def test_the_keys(tab):
    page = tab.open("penalty-slider.html#penalty=1.31").page
    page.get_by_label("Opening words").press("p")
    expect(page.locator("html")).to_have_attribute("data-mode", "page")
    tab.type("Opening words", "the keeper").page.keyboard.press("p")
    tab.has_link("penalty-slider.html#penalty=1.31&present=1")
    page.keyboard.press("q")
    expect(page.locator("#qr .note")).to_have_text(f"{tab.address}penalty-slider.html#penalty=1.31")
    expect(page.locator(".qr")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    page.keyboard.press("?")
    tab.shows("the next moment", "#keys")
    assert tab.violations() == []
    tab.click("Use the keys P, Q and ?", "checkbox").click("Close")
    page.keyboard.press("Escape")
    page.keyboard.press("p")
    tab.has_link("penalty-slider.html#penalty=1.31")


def test_the_embed_code_shows_the_toy_alone_in_another_site(new_tab, tmp_path):
    tab = new_tab(permissions=["clipboard-read", "clipboard-write"])
    page = tab.open("lists-and-code.html#penalty=1.57&format=code").click("Copy embed code").page
    tab.shows("Copied")
    course = f"<link rel=icon href=data:,>{page.evaluate('navigator.clipboard.readText()')}"
    (tmp_path / "index.html").write_text(course)
    with served(tmp_path) as address:
        tab.allowed.append(f"left the site: {address}")
        page.goto(address)
        frame = page.frame_locator("iframe")
        expect(frame.locator("[data-engine=live] [data-result]")).to_have_attribute(
            "aria-busy", "false"
        )
        expected = tokens_on_cpython("lists-and-code.html#penalty=1.57&format=code")
        expect(frame.locator("[data-token]")).to_have_count(len(expected))
        expect(frame.locator(".masthead")).to_be_hidden()
        expect(frame.get_by_role("link", name="Open the whole page")).to_be_visible()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_worksheet_and_its_key_each_print_on_one_page(new_tab, paper):
    tab = new_tab(java_script_enabled=False)
    for name, has_answers in (("worksheet", False), ("answer-key", True)):
        tab.page.goto(f"{tab.address}{name}.html")
        assert ("54.25%" in tab.page.inner_text("main")) == has_answers
        assert len(re.findall(rb"/Type /Page\b", tab.page.pdf(format=paper))) == 1
