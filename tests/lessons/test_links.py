import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import HERE, lines_of
from playable.links import read_link, write_link

FIELDS = json.loads((HERE / "cases/link-fields.json").read_text("utf-8"))


@pytest.mark.parametrize(
    "case", lines_of("cases/golden-links.jsonl"), ids=lambda case: case["link"]
)
def test_released_links_give_the_same_tokens_for_ever(case, command):
    _, out, err = command("generate", "--link", case["link"], "--json")
    assert (json.loads(out)["text"], err) == (case["text"], "")


@pytest.mark.parametrize(("fragment", "kept", "ignored"), FIELDS)
def test_fields_are_read_or_ignored_with_a_note(fragment, kept, ignored):
    _, state, notes = read_link(f"https://example.org/site/lists-and-code.html#{fragment}")
    assert write_link("lists-and-code", vars(state)).partition("#")[2] == kept
    assert len(notes) == ignored


@given(st.text(max_size=50), st.integers(100, 200))
def test_a_link_round_trips(opening, hundredths):
    values = {"opening": opening, "penalty": hundredths / 100}
    _, state, notes = read_link(write_link("penalty-slider", values))
    assert (state.opening, state.penalty, notes) == (*values.values(), [])


def test_a_link_that_names_only_a_moment_replays_that_moment():
    assert read_link("harsh-penalty.html#present=1&moment=3")[1].penalty == 1.9
    assert read_link("harsh-penalty.html#penalty=1.2&present=1&moment=3")[1].penalty == 1.2
