from playwright.sync_api import expect


def test_the_preview_tags_follow_a_page_that_is_swapped_in_place(tab):
    page = tab.open("penalty-slider.html").page
    page.evaluate("window.stayed = true")
    page.locator("a[rel=next]").click()
    expect(page.locator("body.bending-bars-page")).to_be_visible()
    title = page.locator("meta[property='og:title']").get_attribute("content")
    assert page.title().startswith(title) and page.evaluate("window.stayed")
