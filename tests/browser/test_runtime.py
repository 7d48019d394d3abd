"""The trimmed runtime gives the answers that CPython gives, and pre-answers equal both."""

import json

import pytest

from helpers import HERE, lines_of
from playable.builder.pages import read_pages
from sweep import sweep

ANSWER_AGAIN = """
def answer_again(spec):
    lesson = lesson_for(spec["page"])
    for part, known in zip(lesson.parts, spec["parts"]):
        for answer in known["answers"]:
            state = lesson.state(**dict(zip(known["needs"], answer["inputs"])))
            answer["view"] = part.answer(state)
    return json.dumps(spec)
"""


@pytest.mark.parametrize("page", [page.name for page in read_pages()])
def test_a_lesson_answers_alike_in_the_browser_on_cpython_and_in_the_build(tab, page):
    spec = tab.open(f"{page}.html").page.locator("#spec").text_content()
    tab.page.workers[0].evaluate("(page) => installPack(page)", page)
    tab.python((HERE / "sweep.py").read_text("utf-8") + ANSWER_AGAIN)
    assert json.loads(tab.python(f"json.dumps(sweep({page!r}))")) == sweep(page)
    assert json.loads(tab.python(f"answer_again(json.loads({spec!r}))")) == json.loads(spec)


def test_the_recorded_engines_agree_with_ours_in_the_browser(tab):
    tab.open("phrases.html").page.workers[0].evaluate("installPack('phrases')")
    tab.python("import json\n" + (HERE / "oracle_checks.py").read_text("utf-8"))
    for kind in ("steps", "beams"):
        cases = json.dumps(lines_of(f"oracles/{kind}.jsonl"))
        assert tab.python(f"json.dumps(wrong_{kind}(json.loads({cases!r})))") == "[]"
