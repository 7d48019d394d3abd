import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from playable.engine import phrases

histories = st.lists(st.integers(0, 2), max_size=40)


@given(histories)
def test_echoes_match_a_slow_search(history):
    def echo(j):
        return max(n for n in range(j + 1) if history[j - n : j] == history[len(history) - n :])

    expected = [echo(j) for j in range(1, len(history))]
    assert phrases.echoes(np.array(history, dtype=np.intp)).tolist() == expected


@given(histories, st.integers(1, 5))
def test_the_ban_removes_exactly_the_tokens_that_repeat_an_ngram(history, size):
    seen = [history[i : i + size] for i in range(len(history) - size + 1)]
    edited = phrases.ngram_ban(np.zeros(3), np.array(history, dtype=np.intp), size)
    assert np.isinf(edited).tolist() == [[*history, token][-size:] in seen for token in range(3)]


def test_dry_first_charges_the_token_that_completes_a_trigram_and_stays_finite():
    assert phrases.dry(np.zeros(4), np.array([0, 1, 2, 3, 0, 1]), 0.8).tolist() == [0, 0, -0.8, 0]
    assert np.isfinite(phrases.dry(np.zeros(2), np.arange(9000) % 2, 0.8)).all()
