"""The longest loop, or else the longest repeat that may be meant, cut into laps."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from statistics import mode

from playable.symptoms.echoes import echoes
from playable.symptoms.patience import BREAK, verdict
from playable.symptoms.symptom import Symptom
from playable.symptoms.token_count import estimate_tokens


def loop(text: str) -> Symptom | None:
    # An exact loop is an echo as well, give or take its ends: then prefer the exact one.
    found = list(_stretches(text))
    longest = sorted(found, key=lambda x: (x[0][0] - x[0][-1]) * (1.25 if x[1] else 1))[:50]
    meant = None
    for edges, is_exact in (*longest, *found[-6:]):  # the last ones may be cut short
        is_loop, excuse = verdict(text, edges[-1000:], is_exact)
        if is_loop:
            return _described(text, list(pairwise(edges)), is_exact)
        if excuse and not meant:
            says = f"This part repeats, but that may be meant, since {excuse}."
            meant = Symptom("none", says, list(pairwise(edges)))
    return meant


def _described(text: str, spans: list[tuple[int, int]], is_exact: bool) -> Symptom:
    *laps, last = (text[start:end] for start, end in spans)
    if len(last) >= min(len(lap if is_exact else lap.strip()) for lap in laps):
        laps.append(last)
    phrase = mode(laps)
    what = "white space" if phrase.isspace() else "character" if len(phrase) == 1 else "phrase"
    is_counted = len({re.sub(r"\d+", "", lap).strip() for lap in laps}) == 1
    how = "" if is_exact else ", with a changing number" if is_counted else ", with changing words"
    says = f"It loops: the same {what} comes {len(laps):,} times{how}."
    found = Symptom("loop", says, spans, phrase.strip() or phrase, len(laps), varies=not is_exact)
    return found._replace(lap_tokens=estimate_tokens(phrase), is_noise=len(set(text.strip())) == 1)


def _stretches(text: str) -> Iterator[tuple[list[int], bool]]:
    """The edges of each one's laps, at the starts of lines or sentences, and if they are equal."""
    openings = [0, *(found.end() for found in BREAK.finditer(text)), len(text)]
    for start, beats, end in echoes(text):
        if exact := _exact(text, start, end):
            first, last, period = exact
            # The lap's own ending often matches the end of what came before. Start after it.
            opening = openings[bisect_left(openings, first)]
            first = opening if opening <= first + (last - first) % period else first
            yield [*range(first, last, period), last], True
        whole = sorted({openings[bisect_right(openings, beat) - 1] for beat in beats})
        if len(whole) > len(beats) / 10 + 2:
            yield [*whole, openings[bisect_left(openings, end)]], False
        elif len(beats) >= 3:
            yield [start, *beats[1:], end], False


def _exact(text: str, start: int, end: int) -> tuple[int, int, int] | None:
    """Three equal laps or more, found by looking for ever smaller pieces a little earlier."""
    size, stop = 2 * (end - start) // 3, len(text)
    while (size := size // 2) >= 8:
        for at in range(end - size - size // 2, start, -size):
            period = at - text.rfind(text[at : at + size], max(at - 3 * size, 0), at + size - 1)
            if period <= at:
                back = reversed(range(at - period))
                first = next((n + 1 for n in back if text[n] != text[n + period]), 0)
                last = next((n for n in range(at, stop) if text[n] != text[n - period]), stop)
                if last - first >= 3 * period:
                    return first, last, period
    return None
