"""Every control of the home page and the episodes, in real Chromium with real Pyodide."""

import json

from playwright.sync_api import expect

from helpers import HERE
from tab import MENU, tokens_on_cpython

LAPS = "all => all.map((each) => each.dataset.laps)"
OVERPRINTED = """(names) => names.filter((name) => {
    const box = name.getBoundingClientRect();
    const stack = document.elementsFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return stack.some((other) => other !== name && other.matches(".name:not(.mark)"));
}).map((name) => name.textContent)"""
PHONE = {"has_touch": True, "viewport": {"width": 360, "height": 640}}


def test_home_has_a_loop_that_one_slider_breaks(tab):
    tab.open("").shows("The same sentence, 6 times")
    tab.slide(1.21).shows("green word led the way out")
    assert tab.tokens() == tokens_on_cpython("index.html#penalty=1.21")
    tab.page.get_by_role("link", name="Start with episode 1").click()
    tab.has_link("doom-loop.html#step=0&opening=still+the")
    assert tab.settle().tokens() == []


def test_episode_1_plays_pauses_steps_and_scrubs(tab):
    page, whole = tab.open("doom-loop.html").page, tokens_on_cpython("doom-loop.html")
    assert tab.tokens() == whole
    assert tab.slide(9, "Step").tokens() == whole[:9]
    expect(page.locator(".ring.closed")).to_have_count(0)
    assert tab.click("Undo").tokens() == whole[:8]
    for _ in range(2):
        page.locator(".suggestion").first.click()
    assert tab.settle().tokens() == whole[:10]
    expect(page.locator(".ring.closed")).to_have_count(1)
    expect(page.locator(".story mark.next")).to_have_text(["climbs", "climbs", "climbs", "smiles"])
    tab.click("Play")
    page.locator("[data-result] [data-token]").nth(11).wait_for()
    paused = tab.click("Pause").tokens()
    page.wait_for_timeout(600)
    assert tab.tokens() == paused and len(paused) < 64


def test_taps_lay_track_and_settle_the_bet_before_python(new_tab):
    tab = new_tab(**PHONE)
    tab.block("**/runtime/**")
    page = tab.open("doom-loop.html", "failed").page
    page.locator(".bet [value=new]").tap()
    tab.has_link("doom-loop.html#step=0&opening=still+the")
    stations = []
    while not page.locator(".ring.closed").count():
        expect(page.locator("[data-outcome]")).to_have_count(0)
        page.locator(".suggestion").first.tap()
        stations.append(page.locator(".railmap .name").count())
        assert len(stations) < 30
    assert stations == sorted(stations) and stations[0] < stations[-1]
    expect(page.locator("[data-outcome]")).to_have_attribute("data-outcome", "lost")
    for rank in (1, 0, 2):
        page.locator(".suggestion").nth(rank).tap()
    again = new_tab(**PHONE).open(page.url.removeprefix(tab.address))
    expect(again.page.get_by_role("log")).to_have_text(page.get_by_role("log").inner_text())


def test_playing_gives_way_to_typing_to_an_opened_word_and_to_the_arrow_keys(tab):
    page, pause = tab.open("doom-loop.html").page, tab.page.get_by_role("button", name="Pause")
    tab.click("Play")
    page.get_by_label("Step, as a number").fill("4")
    page.wait_for_timeout(700)
    page.keyboard.type("0\n")
    assert len(tab.settle().tokens()) == 40
    tab.click("Play")
    page.locator("[data-result] [data-token]").first.click()
    expect(pause).to_have_count(0)
    tab.shows("“climbs” is the favourite", ".inspector")
    expect(page.locator(".inspector .was").first).to_be_hidden()
    tab.click("Play")
    for key in ("ArrowLeft", "ArrowRight"):
        tab.slider("Step").press(key)
    assert pause.count() == 0


def test_a_link_opens_at_its_toy_with_slider_ring_and_newest_words_on_one_phone_screen(new_tab):
    tab = new_tab(**PHONE).open("penalty-slider.html#penalty=1.05")
    for part in (".main [type=range]", "[data-map]", "[data-result] [data-token] >> nth=-1"):
        expect(tab.page.locator(part)).to_be_in_viewport(ratio=1)
    tab.open("doom-loop.html#opening=fog+hides")
    for part in (".suggestions", "[data-map]", "[data-result] .latest"):
        expect(tab.page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_home_is_seen_being_written_unless_motion_is_reduced(new_tab):
    for motion, moves in (("no-preference", True), ("reduce", False)):
        page = new_tab(reduced_motion=motion).page
        page.goto(new_tab().address)
        assert bool(page.evaluate("document.getAnimations().length")) == moves


def test_names_on_a_long_ring_never_overprint(tab):
    tab.open("doom-loop.html")
    for story in ("lighthouse", "spanish", "japanese", "song"):
        tab.go(f"story={story}&opening=").page.locator(".railmap .name").first.wait_for()
        assert tab.page.eval_on_selector_all(".railmap .name", OVERPRINTED) == []


def test_openings_can_be_picked_or_typed_and_a_slip_gets_a_suggestion(tab):
    tab.open("penalty-slider.html").page.get_by_text("More to try").click()
    tab.click("fog hides")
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
    expect(tab.slider()).to_have_attribute("aria-valuetext", "1.23: Escaped after 2 laps")
    tab.shows("0.21", ".real")  # ln 1.23
    tab.shows("Escaped after 2 laps", "[role=status].unseen")
    expect(tab.page.locator(".railmap .switch")).to_have_count(1)
    tab.type("Penalty, as a number", "7").shows("Penalty must be a number from 1 to 2")
    assert tab.tokens() == tokens_on_cpython("penalty-slider.html#penalty=1.23")
    assert tab.page.eval_on_selector_all("[data-laps]", LAPS) == ["2"] * 3
    tab.page.locator(".railmap .target").first.hover(force=True)
    expect(tab.page.locator("[data-map]")).to_contain_text("the keeper")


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
    tab.open("bending-bars.html").shows(" ÷ 1.30² = 36.")
    for _ in range(3):
        tab.page.get_by_role("button", name="Use keeper").click()
    tab.settle().shows("The winner changed")
    for count in (5, 4, 3):
        tab.click(f"{count}×: take back one use of keeper")
    tab.shows("Used 2 times")
    tab.click("Use years").shows("The sum for “years”")
    tab.click("Reset").shows("It is unused")
    tab.page.get_by_text("More to try").click()
    tab.click("the keeper").shows("“climbs” wins")
    tab.type("The last two tokens", "fog").shows("“hides” wins")


def test_the_bars_have_the_width_of_a_phone(new_tab):
    tab = new_tab(**PHONE)
    tab.block("**/runtime/**")
    track = tab.open("bending-bars.html", "failed").page.locator(".tally .track").first
    assert track.bounding_box()["width"] > 200


def test_a_missing_word_opens_by_hover_tap_and_keyboard(tab, new_tab):
    page = tab.open("harsh-penalty.html").page
    page.locator("[data-result] del").first.hover()
    tab.shows("The model’s favourite was “the”", ".inspector")
    tab.shows("÷ 1.50", ".inspector")
    page.mouse.move(5, 5)
    expect(page.locator(".inspector")).to_have_count(0)
    page.locator("[data-result] .text").focus()
    for _ in range(9):
        page.keyboard.press("ArrowRight")
    tab.shows("After the penalty, “then” wins", ".inspector")
    assert tab.violations() == []
    page.keyboard.press("Escape")
    expect(page.locator(".inspector")).to_have_count(0)

    phone = new_tab(**PHONE)
    phone.open("harsh-penalty.html").page.locator("[data-result] del").first.tap()
    phone.shows("÷ 1.50", ".inspector")
    expect(phone.page.locator(".inspector")).to_be_in_viewport(ratio=1)


def test_episode_5_breaks_and_repairs_each_format_as_cpython_does(tab):
    tab.open("lists-and-code.html").shows("20 of 20")
    for label, name in (("Code", "code"), ("JSON", "json"), ("List", "list")):
        tab.click(label, "radio").slide(2)
        assert tab.tokens() == tokens_on_cpython(f"lists-and-code.html#penalty=2&format={name}")
        expect(tab.page.locator(".broken .fault").first).to_be_visible()
    tab.click("Exempt", "radio").shows("20 of 20")
    tab.click("Window", "radio").slide(12, "Window size").click("Run again")
    tab.has_link(link := "lists-and-code.html#penalty=2&seed=3&repair=window&window=12")
    assert tab.tokens() == tokens_on_cpython(link)


def test_the_old_ending_leads_to_a_puzzle_that_is_solved_on_one_screen(new_tab):
    tab = new_tab(**PHONE)
    tab.page.goto(f"{tab.address}lists-and-code.html#ending")
    tab.has_link("finish.html#ending")
    expect(tab.page.locator("#ending")).to_be_in_viewport()
    tab.open("finish.html#penalty=1.5").slide(24, "Window size")
    for part in (".main [type=range]", ".goals[data-solved]", "[data-result]", "[data-name=list]"):
        expect(tab.page.locator(part)).to_be_in_viewport()


def test_a_phone_shares_through_its_own_sheet(new_tab):
    tab = new_tab(**PHONE, is_mobile=True)
    tab.block("**/runtime/**")
    tab.page.add_init_script("navigator.share = async (what) => { self.shared = what.url }")
    tab.open("penalty-slider.html#penalty=1.4", "failed").click(MENU).click("Share")
    assert tab.page.evaluate("shared") == tab.page.url


def test_links_are_read_as_on_the_command_line(tab):
    tab.open("lists-and-code.html")
    for fragment, kept, ignored in json.loads((HERE / "cases/link-fields.json").read_text("utf-8")):
        assert tab.go(fragment).tokens() == tokens_on_cpython(f"lists-and-code.html#{kept}")
        expect(tab.page.get_by_text("Part of this link was ignored")).to_have_count(min(ignored, 1))


def test_copy_link_theme_and_source(new_tab):
    tab = new_tab(permissions=["clipboard-read", "clipboard-write"], color_scheme="light")
    page = tab.open("penalty-slider.html").slide(1.4).click(MENU).click("Copy link").page
    tab.shows("Copied")
    assert page.evaluate("navigator.clipboard.readText()").endswith("slider.html#penalty=1.4")
    page.evaluate("delete Navigator.prototype.clipboard")
    tab.click("Copy link")
    expect(page.get_by_label("Copy this")).to_have_value(page.url)
    tab.click("Close")
    page.get_by_text("More to try").click()
    tab.shows("def divide_by_use")
    tab.click("Switch between day and night")
    page.get_by_role("link", name="Next The bending bars").click()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
