"""The stretches of a text that are mostly made of what it has just said, in any order."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from statistics import mode

UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"  # Thai, Lao, kana and Han
# A label is a number that only marks a lap: of an item, a step, or a line of a log.
TOKEN = re.compile(
    rf"""(?P<label> (?:^[ *#]*+|(?<=[.!?]\ )(?=\D)) (?!Day|Week) (?:\w++\ )? \d++[.):](?!\d)
        | ^\d++(?=\n\d+:) | \[\d++:[\d:.]++\] | (?:\d{{4}}-\d\d-\d\d.)?\d\d?:\d\d:[\d.,]++
        | 第\d++[步条点] | (?i:first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th), )
    | (?P<held>\w)(?P=held){{3}} | \d{{1,20}}(?:\.\d{{1,20}})? | [^\S\n]{{16}} | \n
    | (?:[^\W\d_{UNSPACED}]|[\u0300-\u036f\u0900-\u0963]){{1,20}} | [^\s_]""",
    re.MULTILINE | re.VERBOSE,
)
MEMORY = 3000  # tokens
COST_OF_NEW = 1.5  # an echo gains 1, so a stretch goes on while 60% of it is echo
DEEPEST_FALL = 30


def said(tokens: Iterable[re.Match[str]]) -> list[str]:
    """With all labels alike, and all spellings of a word."""
    return ["<label>" if token["label"] else _stem(token[0]) for token in tokens]


def threes(tokens: list[str]) -> list[tuple[str, ...]]:
    """Each token with the next two, and all numbers alike."""
    alike = ["0" if token[0].isdigit() else token for token in tokens]
    return list(zip(alike, alike[1:], alike[2:], strict=False))


def echoes(text: str) -> Iterator[tuple[int, list[int], int]]:
    """Where each starts, where its commonest three tokens come, and where it ends."""
    tokens = list(TOKEN.finditer(text))
    runs = threes(said(tokens))
    gains, last_seen = [-COST_OF_NEW] * len(tokens), dict[tuple[str, ...], int]()
    for at, run in enumerate(runs):
        if at - (before := last_seen.get(run, -MEMORY)) < MEMORY:
            gains[at : at + 3] = gains[before : before + 3] = 1, 1, 1
        last_seen[run] = at
    totals, low, peak = [0, *accumulate(gains), float("-inf")], 0, 0
    for at, total in enumerate(totals):  # a stretch is a climb from a low point to a peak
        if total > totals[peak]:
            peak = at
        elif total <= max(totals[low], totals[peak] - DEEPEST_FALL):
            if peak - low > 5:
                inside = runs[low : peak - 2]  # a word marks a lap better than a full stop does
                refrain = mode(inside + 2 * [run for run in inside if run[2].isalnum()])
                beats = [tokens[n + 2].start() for n in range(low, peak - 2) if runs[n] == refrain]
                yield tokens[low].start(), beats, tokens[peak - 1].end()
            low = peak = at


@lru_cache(maxsize=4096)
def _stem(token: str) -> str:
    """The first letter and the set of consonants: what survives case, accents and most slips."""
    plain = "".join(filter(str.isalpha, unicodedata.normalize("NFKD", token.casefold())))
    plain = re.sub(r"(?<=...)(?:s|ed|ing|ly)$", "", plain.replace("z", "s"))
    return plain[:1] + "".join(sorted(set(plain[1:]) - set("aeiouyаеиоуыэюя"))) or token
