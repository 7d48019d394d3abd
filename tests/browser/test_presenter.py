"""At the projector: the clicker, the keys, and moments that fit the screen."""

from playwright.sync_api import expect

from helpers import HERE
from playable.builder.pages import read_pages
from playable.lessons import teach

GUIDES = teach.facts()["guides"]
TAKEAWAYS = {page.name: page.takeaway for page in read_pages()}
SCREENS = [{"width": 1024, "height": 768}, {"width": 1280, "height": 720}]
# The cures' texts are excerpts, which have a test of their own.
MEASURE = """async (root) => {
    await document.fonts.ready;
    await new Promise(requestAnimationFrame);
    const texts = [...document.querySelectorAll(".text:not(.trial *)")];
    return {
        beyond: Math.max(root.scrollWidth - innerWidth, root.scrollHeight - innerHeight),
        cut: texts.filter((each) => each.scrollHeight > each.clientHeight + 1).length,
        type: parseFloat(getComputedStyle(root).fontSize),
    };
}"""
LENGTHEN = """(all) => {
    for (const each of all) each.append(" ", each.textContent, " ", each.textContent);
}"""
SHOWS_ITS_VERDICT = """async (box) => {
    for (const _ of "ab") await new Promise(requestAnimationFrame);
    const loop = box.querySelector(".repeat, .wrong");
    const line = loop ? loop.offsetTop : box.scrollHeight - 2;
    return box.scrollTop <= line && line < box.scrollTop + box.clientHeight;
}"""


def assert_fits(page, smallest_type=13):
    for screen in SCREENS:
        page.set_viewport_size(screen)
        found = page.locator("html").evaluate(MEASURE)
        assert found["beyond"] <= 0 and not found["cut"], (page.url, screen, found)
        assert found["type"] >= smallest_type, (page.url, screen, found)


def walk(tab, route):
    """Click through a route with no Python, and yield each moment once it is on screen."""
    tab.block("**/runtime/**")
    page = tab.open(f"{route[0]}.html#present=1", "failed").page
    expect(page.locator(".masthead")).to_be_hidden()
    for name in route:
        moments = GUIDES[name]["moments"]
        for number, moment in enumerate(moments, 1):
            page.keyboard.press(["PageDown", "ArrowRight", "ArrowDown", "Space"][number % 4])
            tab.shows(f"{number} / {len(moments)}", ".presenter")
            tab.shows(moment["say"] or TAKEAWAYS[name], ".presenter")
            expect(page.locator("[data-result]")).to_have_attribute("aria-busy", "false")
            assert_fits(page)
            yield moment


def test_a_clicker_walks_every_moment_with_no_python_and_no_scrolling(tab):
    page = tab.page
    for moment in walk(tab, teach.EPISODES):
        captions = page.locator(".toy .caption:visible").count()
        assert not captions if moment["asks"] else captions or moment["toy"]
        assert page.locator(".toy:visible").get_attribute("data-toy") == moment["toy"]
    expect(page.locator(".ideas")).to_be_visible()
    assert tab.violations() == []
    for number in range(len(GUIDES[teach.EPISODES[-1]]["moments"])):
        page.keyboard.press(["ArrowLeft", "ArrowUp", "PageUp"][number % 3])
    tab.shows(TAKEAWAYS["lists-and-code"], ".presenter")
    page.eval_on_selector_all(".presenter p, .shown .caption, .shown label", LENGTHEN)
    assert_fits(page, smallest_type=10)


def test_the_lecture_is_a_second_route_and_shows_the_text_that_it_speaks_of(tab):
    route = sorted((each for each in read_pages() if each.lecture), key=lambda each: each.lecture)
    assert [each.name for each in route] == teach.LECTURE
    trials = []
    for moment in walk(tab, teach.LECTURE):
        if moment["toy"] == "cures":
            assert all(
                x.evaluate(SHOWS_ITS_VERDICT) for x in tab.page.locator(".trial .text").all()
            )
            marks = (".story_prompt .text .repeat", ".copy_prompt .wrong")
            trials.append([tab.page.locator(f"{each}:visible").count() for each in marks])
    assert trials == [[1, 0], [0, 1], [0, 1], [0, 0], [0, 1], [0, 0], [1, 0]]


def test_every_moment_fits_on_a_poem_with_its_lines(tab):
    page = tab.open("lab.html").page
    page.get_by_label("Pick a file").set_input_files(HERE / "cases/text/poem.txt")
    tab.shows("Trained on poem.txt")
    page.get_by_label("Keep its lines").check()
    expect(page.locator("[data-result] .line-end").first).to_be_visible()
    for name in teach.EPISODES[:4]:
        tab.open(f"{name}.html#story=own&present=1")
        count = int(page.inner_text(".presenter .buttons span").split("/")[1])
        for number in range(1, count + 1):
            page.keyboard.press("ArrowRight")
            tab.settle().shows(f"{number} / {count}", ".presenter")
            assert_fits(page)


def test_a_control_keeps_its_keys_only_if_the_keyboard_chose_it(tab):
    tab.block("**/runtime/**")
    page = tab.open("penalty-slider.html#present=1", "failed").page
    slider, number = tab.slider(), page.get_by_label("Penalty, as a number")
    text, counter = page.locator(".shown .text"), page.locator(".presenter .buttons span")

    def press(key, moment):
        page.keyboard.press(key)
        expect(counter).to_have_text(f"{moment} / {len(GUIDES['penalty-slider']['moments'])}")

    slider.click()
    press("ArrowRight", 1)
    page.get_by_role("button", name="The next moment").click()
    press("Space", 3)
    text.click(position={"x": 4, "y": 4})
    press("ArrowLeft", 2)
    expect(page.locator(".inspector")).to_have_count(0)
    number.click()
    press("ArrowLeft", 2)
    press("Enter", 2)
    press("ArrowUp", 1)
    number.click()
    press("Shift+Tab", 1)
    before = float(slider.input_value())
    press("ArrowRight", 1)
    assert float(slider.input_value()) > before
    press("PageDown", 2)
    text.focus()
    press("ArrowRight", 2)
    expect(page.locator(".inspector")).to_be_visible()
    page.get_by_role("button", name="The moment before").focus()
    press("Space", 1)
    press("ArrowRight", 2)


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
