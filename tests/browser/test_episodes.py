"""Every control of the home page and the episodes, in real Chromium with real Pyodide."""

import json

from playwright.sync_api import expect

from helpers import HERE
from tab import tokens_on_cpython


def test_home_has_a_loop_that_one_slider_breaks(tab):
    tab.open("").shows("Loops: 6 laps")
    tab.slide(1.21).shows("No loop in 64 tokens")
    assert tab.tokens() == tokens_on_cpython("index.html#penalty=1.21")
    tab.page.get_by_role("link", name="Start with episode 1").click()
    tab.has_link("doom-loop.html")


def test_episode_1_plays_pauses_steps_and_scrubs(tab):
    page, whole = tab.open("doom-loop.html").page, tokens_on_cpython("doom-loop.html")
    assert tab.tokens() == whole
    assert tab.slide(9, "Step").tokens() == whole[:9]
    expect(page.locator(".ring.closed")).to_have_count(0)
    assert tab.click("Forward one").tokens() == whole[:10]
    expect(page.locator(".ring.closed")).to_have_count(1)
    expect(page.locator(".story mark.next")).to_have_text(
        ["keeper", "years", "keeper", "keeper"], ignore_case=True
    )
    assert tab.click("Back one").tokens() == whole[:9]
    tab.click("Play")
    page.locator("[data-result] [data-token]").nth(11).wait_for()
    paused = tab.click("Pause").tokens()
    page.wait_for_timeout(600)
    assert tab.tokens() == paused and len(paused) < 64


def test_openings_can_be_picked_or_typed_and_a_slip_gets_a_suggestion(tab):
    tab.open("penalty-slider.html").click("fog hides")
    good = tokens_on_cpython("penalty-slider.html#opening=fog+hides")
    assert tab.tokens() == good
    tab.type("Opening words", "the keper").shows("Try “keeper”")
    expect(tab.page.get_by_label("Opening words")).to_have_value("the keper")
    assert tab.tokens() == good
    tab.slide(1.31).has_link("penalty-slider.html#penalty=1.31&opening=fog+hides")
    tab.go("opening=<img+src=x>&penalty=1.4").shows("“<” is not in the story")


def test_episode_2_follows_the_slider_and_the_number_field(tab):
    tab.open("penalty-slider.html").type("Penalty, as a number", "1,23")
    expect(tab.slider()).to_have_value("1.23")
    expect(tab.slider()).to_have_attribute(
        "aria-valuetext", "1.23: No loop in 64 tokens, 34 different words"
    )
    tab.shows("ln(1.23) = 0.21")
    tab.shows("At step 19", "[role=status].unseen")
    expect(tab.page.locator(".railmap .switch")).to_have_count(1)
    tab.type("Penalty, as a number", "7").shows("Penalty must be a number from 1 to 2")
    assert tab.tokens() == tokens_on_cpython("penalty-slider.html#penalty=1.23")
    tab.page.get_by_text("Table", exact=True).click()
    expect(tab.page.locator(".numbers tr")).to_have_count(102)


def test_a_fast_drag_ends_on_the_last_value(tab):
    tab.open("harsh-penalty.html")
    for last in (1.77, 1.2):  # one for Python to answer, and one that is pre-answered
        tab.slider().evaluate(
            """async (slider, last) => {
                for (let i = 0; i <= 60; i++) {
                    slider.value = i < 60 ? 2 - i / 100 : last;
                    slider.dispatchEvent(new Event("input", {bubbles: true}));
                    await new Promise((resume) => setTimeout(resume, i % 4));
                }
            }""",
            last,
        )
        for _ in range(2):
            assert tab.settle().tokens() == tokens_on_cpython(f"harsh-penalty.html#penalty={last}")
            tab.page.wait_for_timeout(200)


def test_episode_3_counts_uses_up_down_and_back_to_none(tab):
    tab.open("bending-bars.html").shows("61.3% ÷ 1.30² = 36.3%")
    for _ in range(3):
        tab.page.get_by_role("button", name="Use keeper").click()
    tab.settle().shows("The winner changed")
    tab.click("5×: take back one use of keeper").shows("Use it once more")
    tab.click("Use years").shows("The sum for “years”")
    tab.click("Reset").shows("It is unused")
    tab.click("the keeper").shows("“climbs” wins")
    tab.type("The last two tokens", "fog").shows("“hides” wins")


def test_a_red_word_opens_by_hover_tap_and_keyboard(tab, new_tab):
    page = tab.open("harsh-penalty.html").page
    page.locator("[data-name=harsh] .forced").first.hover()
    tab.shows("Without it, this step picks “the”", ".inspector")
    tab.shows("÷ 1.90", ".inspector")
    page.mouse.move(5, 5)
    expect(page.locator(".inspector")).to_have_count(0)
    page.locator("[data-result] .text").focus()
    for _ in range(9):
        page.keyboard.press("ArrowRight")
    tab.shows("The penalty forced “then”", ".inspector")
    assert tab.violations() == []
    page.keyboard.press("Escape")
    expect(page.locator(".inspector")).to_have_count(0)

    phone = new_tab(has_touch=True, viewport={"width": 360, "height": 640})
    phone.open("harsh-penalty.html").page.locator("[data-result] .forced").first.tap()
    phone.shows("÷ 1.50", ".inspector")
    expect(phone.page.locator(".inspector")).to_be_in_viewport(ratio=1)


def test_episode_5_breaks_and_repairs_each_format_as_cpython_does(tab):
    tab.open("lists-and-code.html").shows("20 of 20")
    for label, name in (("Code", "code"), ("JSON", "json"), ("List", "list")):
        tab.click(label, "radio").slide(2)
        assert tab.tokens() == tokens_on_cpython(f"lists-and-code.html#penalty=2&format={name}")
        expect(tab.page.locator(".broken .fault").first).to_be_visible()
    tab.click("Exempt", "radio").shows("20 of 20")
    tab.click("Window", "radio").slide(12, "Window size").type("Seed", "6").click("Run again")
    tab.has_link(link := "lists-and-code.html#penalty=2&seed=7&repair=window&window=12")
    assert tab.tokens() == tokens_on_cpython(link)
    tab.shows("repaired (mean of", "[data-name=trend]")


def test_links_are_read_as_on_the_command_line(tab):
    tab.open("lists-and-code.html")
    for fragment, kept, ignored in json.loads((HERE / "cases/link-fields.json").read_text("utf-8")):
        assert tab.go(fragment).tokens() == tokens_on_cpython(f"lists-and-code.html#{kept}")
        expect(tab.page.get_by_text("Ignored part of this link")).to_have_count(min(ignored, 1))


def test_copy_link_theme_and_source(new_tab):
    tab = new_tab(permissions=["clipboard-read", "clipboard-write"], color_scheme="light")
    page = tab.open("penalty-slider.html").slide(1.4).click("Copy link").page
    tab.shows("Copied")
    assert page.evaluate("navigator.clipboard.readText()").endswith("slider.html#penalty=1.4")
    page.evaluate("delete Navigator.prototype.clipboard")
    tab.click("Copy link")
    expect(page.get_by_label("Copy this")).to_have_value(page.url)
    page.get_by_text("The Python that this page runs").click()
    tab.shows("def divide_by_use")
    tab.click("Switch between day and night")
    page.get_by_role("link", name="Next The bending bars").click()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
