"""From a pupil's answers to the teacher: by a link, and through a course platform."""

import shutil
import zipfile
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from playable.builder.tools import node_modules
from playable.dev.browsers import served

NAME = "<i>ليلى</i> =1"
PLATFORM = """<link rel=icon href=data:,><script src=scorm12.js></script><script>
const pupil = location.hash.slice(1), kept = JSON.parse(sessionStorage[pupil] ?? "{}");
var API = new Scorm12API({logLevel: 5});
API.loadFromJSON({...kept, core: {...kept.core, student_id: pupil}});
API.on("LMSCommit", () => {
    const {suspend_data, core: {lesson_location, lesson_status, score}} = API.cmi.toJSON();
    const core = {lesson_location, lesson_status, score};
    sessionStorage[pupil] = JSON.stringify({suspend_data, core});
});
</script><iframe src="package/LAUNCH" width=1200 height=680></iframe>"""


def answer(within, *choices):
    for choice in choices:
        within.locator(f"[data-question] [value={choice}]").check()


def test_a_ticket_handed_in_before_python_arrives_reaches_the_teachers_grid(new_tab):
    pupil = new_tab()
    pupil.block("**/runtime/**")
    page = pupil.open("finish.html", "failed").page
    page.locator("[value=whole-list]").press("ArrowDown")
    expect(page.locator("[data-question] :checked")).to_have_count(0)
    page.keyboard.press("Space")
    answer(page, "notices", "shared")
    page.reload()
    page.locator("[value=never]").click(force=True)
    answer(page, "unchanged", "needs-repeats")
    expect(page.locator("[data-right=true]")).to_have_count(4)
    assert pupil.violations() == []
    page.get_by_label("Your name").fill(NAME)
    page.get_by_role("button", name="Hand in").click()
    link = page.locator("[data-hand-in]").get_attribute("data-hand-in")
    assert len(link.partition("#")[2]) < 60
    page.locator("[data-question=sum] a").click()
    pupil.has_link("bending-bars.html#penalty=2")

    teacher = new_tab().open(link.removeprefix(pupil.address))
    expect(teacher.page.locator("[data-pupil] th")).to_have_text([NAME])
    teacher.type("Hand-ins", f"me: {link}\nagain {link}\n{link[:-3]}")
    expect(teacher.page.locator("[data-pupil] [data-mark=right]")).to_have_count(4)
    expect(teacher.page.locator("[data-remark]")).to_have_count(2)
    assert teacher.violations() == [] and "again" not in teacher.page.url
    teacher.page.set_viewport_size({"width": 320, "height": 640})
    assert teacher.page.evaluate("document.documentElement.scrollWidth") == 320
    with teacher.page.expect_download() as saved:
        teacher.click("Save as CSV")
    assert f"{NAME},4,right,notices" in saved.value.path().read_text("utf-8")
    teacher.click("Hide names", "checkbox")
    expect(teacher.page.locator("main")).not_to_contain_text("ليلى")
    expect(teacher.page.get_by_role("textbox")).to_have_count(0)
    moment = teacher.page.locator("[data-misconception=notices] a")
    expect(moment).to_have_attribute("href", "doom-loop.html#present=1&moment=5")


@pytest.fixture
def platform(site, tmp_path):
    """A stand-in for Moodle around a real run-time library. Its fragment says who is signed in."""
    with zipfile.ZipFile(site / "offline.zip") as archive:
        archive.extractall(tmp_path / "package")
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        listed = {each.get("href") for each in manifest.iterfind(".//{*}file")}
        assert listed == {*archive.namelist()} - {"imsmanifest.xml"}
    launch = manifest.find(".//{*}resource").get("href")
    (tmp_path / "index.html").write_text(PLATFORM.replace("LAUNCH", launch))
    shutil.copy(node_modules() / "scorm-again/dist/scorm12.js", tmp_path)
    with served(tmp_path) as address:
        yield address


def test_a_course_gets_the_score_resumes_an_attempt_and_keeps_two_pupils_apart(new_tab, platform):
    tab = new_tab(platform)
    tab.block("**/runtime/**")
    page = tab.page
    frame = page.frame_locator("iframe").frame_locator("iframe")

    def sign_in(pupil):
        page.goto("about:blank")
        page.goto(f"{platform}#{pupil}")

    def follow(file):
        frame.locator("footer summary").click()
        frame.locator(f"footer a[href^='{file}']").click()

    def gradebook_has(score, status):
        page.wait_for_function(f"API.cmi.core.score.raw === '{score}'")
        assert page.evaluate("[API.cmi.core.lesson_status, API.LMSGetLastError()]") == [status, "0"]

    sign_in("ana")
    follow("doom-loop")
    frame.locator(".bet [value=same]").click()
    follow("finish")
    frame.locator("footer [hreflang=ar]").click()
    expect(frame.locator("html")).to_have_attribute("lang", "ar")
    answer(frame, "one-by-one", "notices")
    gradebook_has(20, "incomplete")
    sign_in("ben")
    follow("finish")
    answer(frame, "dice")
    expect(frame.locator("[data-question] :checked")).to_have_count(1)
    gradebook_has(0, "incomplete")
    follow("doom-loop")
    expect(frame.locator(".bet [aria-pressed=false]")).to_have_count(3)
    sign_in("ana")
    expect(frame.locator("[data-question] :checked")).to_have_count(2)
    expect(frame.locator("html")).to_have_attribute("lang", "ar")
    answer(frame, "shared", "unchanged", "needs-repeats")
    gradebook_has(80, "completed")
    follow("doom-loop")
    expect(frame.locator(".bet [aria-pressed=true]")).to_have_attribute("value", "same")
    assert page.evaluate("Object.keys(localStorage)") == ["playable.v1.chose-language ana"]
