"""The visitor's text across tabs, pages and releases."""

from playwright.sync_api import expect

from tab import MENU, Tab

ZEBRAS = "Zebras paint the fence. Zebras paint the gate. Zebras paint the fence, again."
OTTERS = "Otters juggle stones. Otters juggle shells. Otters juggle stones, again and again."
STORE_AS_VERSION_1 = """(numbers) => new Promise((done) => {
    const opening = indexedDB.open("playable-texts");
    opening.onupgradeneeded = () => opening.result.createObjectStore("texts");
    opening.onsuccess = () => {
        const bytes = Uint8Array.from(numbers);
        const kept = {version: 1, name: "old.txt", bytes, lines: false, encoding: ""};
        const texts = opening.result.transaction("texts", "readwrite").objectStore("texts");
        texts.put(kept, "story").onsuccess = () => done();
    };
})"""


def train(tab, text):
    tab.page.get_by_label("Paste a text").fill(text)
    tab.click("Train on this").shows(text.split()[0], "[data-result]")


def test_two_tabs_each_keep_their_own_text_and_a_new_tab_gets_the_newest(tab):
    tab.open("lab.html").page.evaluate(STORE_AS_VERSION_1, list(ZEBRAS.encode()))
    tab.go("story=own").shows("Trained on old.txt")
    second, third = (Tab(tab.page.context.new_page(), tab.address) for _ in "ab")
    train(second.open("lab.html"), OTTERS)
    assert "zebras" in tab.open("penalty-slider.html#story=own&opening=").tokens()
    assert "otters" in third.open("penalty-slider.html#story=own&opening=").tokens()
    link = tab.page.locator(".masthead nav a").last.get_attribute("href")
    third.open(link).shows("Playing on: “Zebras paint the fence. Zebras…”")
    assert "zebras" in third.click("1. The doom loop", "link").slide(20, "Step").tokens()
    second.click("Forget my text").shows("The keeper", "[data-result]")
    tab.page.reload()
    tab.shows("Zebras", "[data-result]")


def test_a_stored_text_keeps_the_encoding_that_it_was_first_read_in(tab):
    text = "Il faro è acceso. La città dorme. Il faro è acceso, e così la nave può tornare."
    tab.open("lab.html").page.evaluate(STORE_AS_VERSION_1, list(text.encode("cp1252")))
    tab.go("story=own").shows("città", "[data-name=preview]")
    tab.block("**/packs/files-*")  # which holds the guesser
    tab.page.reload()
    tab.shows("città", "[data-name=preview]")


WATCH = """self.seen = new Set();
(function look() {
    const shown = document.querySelector("main")?.innerText ?? "";
    for (const word of shown.match(/keeper|stairs/gi) ?? []) seen.add(word);
    requestAnimationFrame(look);
})()"""


def test_the_episodes_are_presented_on_another_text_and_never_show_the_lighthouse(tab):
    train(tab.open("lab.html"), OTTERS)
    tab.page.add_init_script(WATCH)
    page = tab.open("penalty-slider.html#story=own&present=1&moment=4").page
    expect(tab.slider()).to_have_value("2")
    assert "otters" in tab.settle().tokens() and page.evaluate("[...seen]") == []
    page.keyboard.press("PageDown")
    tab.shows("These are the model’s own chances", ".presenter")
    page.keyboard.press("PageDown")
    tab.shows("is used once", ".presenter")
    assert page.evaluate("[...seen]") == []
    page.keyboard.press("Escape")
    tab.click(MENU).shows("will not carry your text", "dialog")
