"""Putting tokens back together, with capitals and tight punctuation."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from playable.text.tokens import NEWLINE, UNSPACED, is_word

SENTENCE_ENDS = frozenset(".!?。！？।؟")
CLOSERS = SENTENCE_ENDS | {*",;:)]}»%،؛…", "...", NEWLINE}
OPENERS = frozenset("([{«¿¡\n")
_TIGHT = f"[{UNSPACED}\u3001-\u303f\uff01-\uff65]"  # slow to compile, so only on demand


class Piece(NamedTuple):
    gap: str  # what goes before it: a space or nothing
    shown: str


def set_prose(tokens: Sequence[str], spellings: Mapping[str, str]) -> list[Piece]:
    """`spellings` has the words that keep a capital in the middle of a sentence."""
    pieces = []
    tight, capital, in_quote = True, True, False
    for token in tokens:
        shown = spellings.get(token, token)
        opens, closes = token in OPENERS, token in CLOSERS
        if token == '"':
            in_quote = not in_quote
            opens, closes, shown = in_quote, not in_quote, "“" if in_quote else "”"
        if is_word(token):
            shown = shown[0].upper() + shown[1:] if capital else shown
            capital = False
        unspaced = not token.isascii() and bool(re.match(_TIGHT, token))
        pieces.append(Piece("" if tight or closes or unspaced else " ", shown))
        tight = opens or unspaced
        capital = capital or token in SENTENCE_ENDS or token == NEWLINE
    return pieces


def set_code(tokens: Sequence[str]) -> list[Piece]:
    return [
        Piece("" if previous in OPENERS or token in CLOSERS or token == "(" else " ", token)
        for previous, token in zip([NEWLINE, *tokens], tokens, strict=False)
    ]


def join(pieces: Sequence[Piece]) -> str:
    return "".join(gap + shown for gap, shown in pieces)
