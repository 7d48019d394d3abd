"""A loop stops saying anything new, and does not come to a close."""

import re
from math import inf
from typing import Literal

from playable.symptoms.echoes import said, threes
from playable.symptoms.markers import is_doubting, is_thinking

# By what repeats: the bytes that make a full round, and the rounds that make a loop if the reply
# is cut in it, stops with it, or closes after it. The more that is new, the more it takes.
PATIENCE = {
    "sentence": (25, 3, 3, 3),
    "item": (20, 3, 4, 15),  # only its label changes
    "line": (10, 3, 7, 9),  # or word, or verse
    "markup": (15, 4, 14, 30),  # code, a table or a rule
    "frame": (10, 12, 30, inf),  # with a new word in each lap
    "count": (10, 12, inf, inf),
    "refrain": (10, 12, inf, inf),  # with a few new words in each lap
    "data": (10, inf, inf, inf),
}
CUT, STOPS, CLOSES = 1, 2, 3
LONGEST_MEANT = 1500  # characters that a song or a program's output may repeat
BREAK = re.compile(r"\n\s*+|(?<!\d)[.!?؟।] ++(?!\n)|[。！？](?!\n)")
MARKUP = re.compile(r"[|{}=\t<]|\w[(\[]|[a-z],\w|\":|[;\]],?$|^ *[\w-]+: \S+$", re.MULTILINE)
WORD = re.compile(r"(?i)\b(?!(?:true|false|yes|no|null|none|nan)\b)[^\W\d]{2,}|[☀-➿🌀-🫿]")
PROSE = re.compile(r"[.!?؟।] |[。！？]|^.{60}", re.MULTILINE)


def verdict(text: str, edges: list[int], is_exact: bool) -> Literal["loop", "meant"] | None:
    written, laps = text[edges[0] : edges[-1]], len(edges) - 1
    what = _what_repeats(written, laps, is_exact)
    ending = CUT if is_exact and written.strip() == text.strip() else _ending(text, edges, what)
    if is_exact:
        rounds = len(written) / (edges[1] - edges[0])
    elif what in ("sentence", "item", "line"):
        rounds = min(laps, len(tokens := said(written)) / max(len(set(threes(tokens))), 1))
    else:
        verses = written.count("\n\n") + 1
        rounds = min(laps, verses) if verses > 3 and ending != CUT else laps
    size = len(written) if what == "markup" else len(written.encode(errors="replace"))
    rounds = min(rounds, size / PATIENCE[what][0])
    is_fenced = text.count("```", 0, edges[0]) % 2 and text.find("```", edges[-1] - 3) > 0
    if rounds >= PATIENCE[what][ending] and not (is_fenced and size < LONGEST_MEANT):
        return "loop"
    return "meant" if rounds >= 4 and what not in ("markup", "refrain", "data") else None


def _what_repeats(written: str, laps: int, is_exact: bool) -> str:
    tokens = said(written)
    half = len(tokens) // 2  # what is new is what only the second half has, bar a last cut word
    news = set() if is_exact else set(filter(str.isalnum, tokens[half:-1])) - set(tokens[:half])
    new_words = sum(map(str.isalpha, news)) / (laps / 2)
    if any(map(str.isdigit, news)) and not _counts_evenly(written):
        return "data"
    if len(MARKUP.findall(written)) >= len(WORD.findall(written)) / 5:
        return "markup" if is_exact else "count" if new_words < 0.2 else "data"
    if news and not (0 < new_words < 1.5 and is_doubting(written)):
        return "count" if not new_words else "frame" if new_words < 1.5 else "refrain"
    if "<label>" in tokens and re.search(r"\d", written) and not is_exact:
        return "item"
    return "sentence" if PROSE.search(written) or len(written) > LONGEST_MEANT else "line"


def _counts_evenly(written: str) -> bool:
    """Whether its numbers go in even steps from lap to lap. Figures that say something do not."""
    numbers = [int(number) for number in re.findall(r"\d{1,20}", written)[-300:]]
    for lag in range(1, 13):
        rows = zip(numbers, numbers[lag:], numbers[2 * lag :], strict=False)
        if (even := [b - a == c - b for a, b, c in rows]) and sum(even) >= 0.75 * len(even):
            return True
    return False


def _ending(text: str, edges: list[int], what: str) -> int:
    text = text.rstrip(" \ufffd")  # a token limit can cut a character in half
    rest = text[edges[-1] :].strip()
    if len(said(rest[:200])) > (8 if what == "refrain" else 1) or re.search(r"[.!?。！]$", rest):
        return CLOSES
    if text.rstrip().endswith(("]", "}", "```")):
        return CLOSES
    is_open = text.count("[") + text.count("{") > text.count("]") + text.count("}")
    if is_open or text.count("```") % 2 or is_thinking(text, len(text)):
        return CUT
    shapes = re.sub(r"\w+", "w", BREAK.sub(r"\g<0>\n", text[edges[0] :]))
    *whole, last = map(str.strip, shapes.split("\n"))
    is_partial = last and last not in whole and any(line.startswith(last) for line in whole)
    return CUT if is_partial or (what == "frame" and not whole and last[-1] == "w") else STOPS
