import pytest
from hypothesis import given
from hypothesis import strategies as st

from playable.engine.loops import find_loop, find_loops, seq_rep_4


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", None),
        ("ababa", None),
        ("ababab", (0, 2, 6)),
        ("xabcabcabcaby", (1, 3, 12)),
        ("aaaaa", None),
        ("aaaaaa", (0, 2, 6)),
    ],
)
def test_a_loop_is_two_or_more_tokens_three_times(text, expected):
    assert find_loop([ord(letter) for letter in text]) == expected


@given(st.lists(st.integers(0, 1), max_size=30))
def test_it_finds_what_a_slow_search_finds(tokens):
    slow = [
        (start, period)
        for start in range(len(tokens))
        for period in range(2, 11)
        if tokens[start : start + 3 * period] == tokens[start : start + period] * 3
    ]
    loop = find_loop(tokens)
    assert (loop and loop[:2]) == min(slow, default=None)


def test_every_loop_is_found():
    assert [loop.laps for loop in find_loops([1, 2] * 3 + [9] + [3, 4] * 5)] == [3, 5]


def test_seq_rep_4():
    assert seq_rep_4([1, 2, 3, 4, 1, 2, 3, 4]) == pytest.approx(1 - 4 / 5)
    assert seq_rep_4([1]) == 0
