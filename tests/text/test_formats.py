import pytest

from playable.paths import STORIES
from playable.text.formats import FORMATS
from playable.text.tokens import split_prose
from playable.text.typesetting import join, set_prose


@pytest.mark.parametrize("form", FORMATS.values())
def test_the_training_texts_are_well_formed(form):
    lines = (STORIES / f"{form.file}.txt").read_text().splitlines()
    assert [form.check(line) for line in lines] == [None] * len(lines)


@pytest.mark.parametrize(
    ("name", "line", "fault"),
    [
        ("list", "", "empty"),
        ("list", "rope", "start"),
        ("list", "buy", "nothing"),
        ("list", "buy rope buy tea", "more than one"),
        ("list", "buy green tea oats", "more than one"),
        ("list", "buy soap rope", "more than one"),
        ("list", "buy green", "part of"),
        ("code", "write tank);", "bracket is missing"),
        ("code", "(sea);", "start"),
        ("code", "watch(sea;", "bracket is missing"),
        ("code", "watch(sea)", "no semicolon"),
        ("code", "watch(sea);;", "too many"),
        ("code", "watch(sea sky);", "extra words"),
        ("json", '"ship": "A"}', "opening"),
        ("json", '{"ship": "A"', "closing"),
        ("json", '{"ship" "A"}', "not valid"),
        ("json", '{"ship": "A", "ship": "B", "cargo": "C"}', "keys"),
        ("json", '{"ship": {}, "cargo": "C"}', "not text"),
    ],
)
def test_a_checker_names_the_fault(name, line, fault):
    assert fault in FORMATS[name].check(line)


def test_prose_gets_capitals_and_tight_punctuation():
    tokens = split_prose('she said , " is it 3.5 ( or so ) ? " it doesn\'t matter .')
    assert join(set_prose(tokens, {})) == "She said, “is it 3.5 (or so)?” It doesn't matter."
