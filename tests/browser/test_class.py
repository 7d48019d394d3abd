"""Betting, presenting, embedding and printing."""

import json
import re

import pytest
from playwright.sync_api import expect

from playable.builder.pages import read_pages
from playable.dev.browsers import served
from playable.lessons import teach
from tab import MENU, TOY_PAGES, Tab, tokens_on_cpython

GUIDES = teach.facts()["guides"]
TAKEAWAYS = {page.name: page.takeaway for page in read_pages()}
GUESSES_OF_VERSION_1 = {
    "doom-loop": {"No loop": "none", "The same loop": "same", "A new loop": "new"},
    "penalty-slider": {"At once": "now", "After some laps": "later", "Never": "never"},
    "bending-bars": {"It falls": "falls", "Nothing": "stays", "It rises": "rises"},
    "harsh-penalty": {"“keeper”": "keeper", "“lamp”": "lamp", "“the”": "the"},
    "lists-and-code": {"List": "list", "Code": "code", "JSON": "json"},
}
CUT_OFF = "all => all.filter((each) => each.scrollHeight > each.clientHeight + 1).length"
OVERFLOW = "(root) => [root.scrollWidth - innerWidth, root.scrollHeight - innerHeight]"


def test_a_bet_is_kept_and_settled_by_the_toy_and_a_challenge_is_judged(tab):
    page = tab.open("penalty-slider.html#penalty=1.05").page
    outcome, verdict = page.locator("[data-outcome]"), page.locator("[data-verdict]")
    page.locator(".bet [value=never]").click()
    tab.has_link("penalty-slider.html")
    page.locator(".bet [value=later]").click(force=True)
    expect(page.locator(".bet [aria-pressed=true]")).to_have_attribute("value", "never")
    expect(outcome).to_have_count(0)
    tab.slide(1.05)
    expect(outcome).to_have_attribute("data-outcome", "lost")
    for penalty, is_solved in ((1.05, "false"), (1.3, "true")):
        tab.slide(penalty).page.locator(".challenge button").click()
        expect(verdict).to_have_attribute("data-verdict", is_solved)
    assert tab.violations() == []
    page.reload()
    expect(outcome).to_have_attribute("data-outcome", "lost")
    expect(page.locator("[data-solved]")).to_have_text("2")
    tab.click(MENU).click("Forget my bets and challenges")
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


def test_every_guess_of_version_1_opens_and_a_reset_survives_another_tab(tab):
    tab.block("**/runtime/**")
    page = tab.open("doom-loop.html", "failed").page
    for name, labels in GUESSES_OF_VERSION_1.items():
        for label, choice in labels.items():
            stored = json.dumps({name: {"guess": label, "solved": True}})
            page.evaluate("localStorage.clear()")
            page.evaluate("(text) => localStorage.setItem('playable.v1.progress', text)", stored)
            page.goto("about:blank")
            tab.open(f"{name}.html", "failed")
            expect(page.locator(".bet [aria-pressed=true]")).to_have_attribute("value", choice)
    other = Tab(page.context.new_page(), tab.address).open("doom-loop.html", "failed")
    other.page.locator(".bet [value=none]").click()
    tab.click(MENU).click("Forget my bets and challenges")
    expect(other.page.locator("[data-solved]")).to_have_count(0)
    other.page.locator(".bet [value=new]").click()
    kept = json.loads(page.evaluate("localStorage.getItem('playable.v2.progress')"))
    assert kept == {"doom-loop": {"guess": "new"}}


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)])
def test_a_clicker_walks_every_moment_with_no_python_and_no_scrolling(new_tab, size):
    tab = new_tab(viewport={"width": size[0], "height": size[1]})
    tab.block("**/runtime/**")
    page = tab.open("doom-loop.html#present=1", "failed").page
    expect(page.locator(".masthead")).to_be_hidden()
    for name, guide in ((page, GUIDES[page]) for page in teach.EPISODES):
        for number, moment in enumerate(guide["moments"], 1):
            page.keyboard.press("PageDown")
            tab.shows(f"{number} / {len(guide['moments'])}", ".presenter")
            tab.shows(moment["say"] or TAKEAWAYS[name], ".presenter")
            captions = page.locator(".toy .caption:visible").count()
            assert not captions if moment["asks"] else captions or moment["toy"]
            assert page.locator(".toy:visible").get_attribute("data-toy") == moment["toy"]
            assert page.eval_on_selector_all(".text", CUT_OFF) == 0
            expect(page.locator("[data-result]")).to_have_attribute("aria-busy", "false")
            assert max(page.locator("html").evaluate(OVERFLOW)) <= 0, (name, moment)
    expect(page.locator(".ideas")).to_be_visible()
    assert tab.violations() == []
    for _ in guide["moments"]:
        page.keyboard.press("PageUp")
    tab.shows(TAKEAWAYS["lists-and-code"], ".presenter")


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)])
def test_the_lecture_is_a_second_route_for_the_clicker(new_tab, size):
    tab = new_tab(viewport={"width": size[0], "height": size[1]})
    tab.block("**/runtime/**")
    page = tab.open("pipeline.html#present=1", "failed").page
    route = sorted((each for each in read_pages() if each.lecture), key=lambda each: each.lecture)
    assert [each.name for each in route] == teach.LECTURE
    for name in teach.LECTURE:
        for moment in GUIDES[name]["moments"]:
            page.keyboard.press("PageDown")
            tab.shows(moment["say"] or TAKEAWAYS[name], ".presenter")
            expect(page.locator("[data-result]")).to_have_attribute("aria-busy", "false")
            assert max(page.locator("html").evaluate(OVERFLOW)) <= 0, (name, moment)


def test_the_keys(tab):
    page = tab.open("penalty-slider.html#penalty=1.31").page
    page.get_by_text("More to try").click()
    page.get_by_label("Opening words").press("p")
    expect(page.locator("html")).to_have_attribute("data-mode", "page")
    tab.type("Opening words", "the keeper").page.keyboard.press("p")
    tab.has_link("penalty-slider.html#penalty=1.31&present=1")
    page.keyboard.press("q")
    expect(page.locator("dialog .note")).to_have_text(
        f"{tab.address}penalty-slider.html#penalty=1.31"
    )
    expect(page.locator(".qr")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    page.keyboard.press("?")
    tab.shows("the next moment", "dialog")
    assert tab.violations() == []
    tab.click("Use the keys P, Q and ?", "checkbox").click("Close")
    expect(page.locator("dialog")).to_have_count(0)
    page.keyboard.press("Escape")
    page.keyboard.press("p")
    tab.has_link("penalty-slider.html#penalty=1.31")


def test_the_embed_code_shows_the_toy_alone_in_another_site(new_tab, tmp_path):
    tab = new_tab(permissions=["clipboard-read", "clipboard-write"])
    page = (
        tab.open("lists-and-code.html#penalty=1.57&format=code")
        .click(MENU)
        .click("Copy embed code")
        .page
    )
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
        expect(frame.get_by_role("button", name="Full screen")).to_be_visible()


@pytest.mark.parametrize("page", TOY_PAGES, ids=lambda each: each.name)
def test_an_embed_fits_its_frame_in_a_column_of_760_px(new_tab, page):
    tab = new_tab(viewport={"width": 760, "height": page.embed_height})
    tab.block("**/runtime/**")
    for fields in ("", "&penalty=2") if page.is_core and page.name != "doom-loop" else ("",):
        tab.open(f"{page.file}#embed=1{fields}", "failed")
        assert max(tab.page.locator("html").evaluate(OVERFLOW)) <= 0, fields


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_worksheet_and_its_key_print_on_one_page_for_each_sheet(new_tab, paper):
    tab = new_tab(java_script_enabled=False)
    for name, has_answers in (("worksheet", False), ("answer-key", True)):
        tab.page.goto(f"{tab.address}{name}.html")
        assert ("54.25%" in tab.page.inner_text("main")) == has_answers
        assert len(re.findall(rb"/Type /Page\b", tab.page.pdf(format=paper))) == 2
