"""Measures of repetition. A *loop* is a phrase of two or more tokens, three times in a row."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

SHORTEST_PHRASE, FEWEST_LAPS = 2, 3


class Loop(NamedTuple):
    start: int
    period: int  # the phrase's length
    end: int  # just past the last token that keeps to the pattern

    @property
    def laps(self) -> int:
        return (self.end - self.start) // self.period


def find_loop(tokens: Sequence[int], first: int = 0) -> Loop | None:
    """The earliest loop from position `first` on, with its shortest phrase."""
    ids, found = np.array(tokens), []
    for period in range(SHORTEST_PHRASE, (len(ids) - first) // FEWEST_LAPS + 1):
        # One byte a token: does it equal the token one period later?
        echoes = (ids[:-period] == ids[period:]).tobytes() + b"\0"
        start = echoes.find(b"\1" * period * (FEWEST_LAPS - 1), first)
        if start >= 0:
            found.append(Loop(start, period, echoes.find(b"\0", start) + period))
    return min(found, default=None)


def find_loops(tokens: Sequence[int]) -> list[Loop]:
    """Every loop, from left to right."""
    loops: list[Loop] = []
    while loop := find_loop(tokens, loops[-1].end if loops else 0):
        loops.append(loop)
    return loops


def seq_rep_4(tokens: Sequence[int]) -> float:
    """The share of four-token phrases that are repeats."""
    phrases = [tuple(tokens[i : i + 4]) for i in range(len(tokens) - 3)]
    return 1 - len(set(phrases)) / len(phrases) if phrases else 0.0
