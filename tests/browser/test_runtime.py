"""The trimmed runtime gives the answers that CPython gives, and pre-answers equal both."""

import json

import pytest

from helpers import HERE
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
    tab.python((HERE / "sweep.py").read_text("utf-8") + ANSWER_AGAIN)
    assert json.loads(tab.python(f"json.dumps(sweep({page!r}))")) == sweep(page)
    assert json.loads(tab.python(f"answer_again(json.loads({spec!r}))")) == json.loads(spec)
