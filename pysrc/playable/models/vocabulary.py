"""A real model's tokens as text. The tokenizer itself is its makers', and is handed in."""

from collections.abc import Callable, Sequence
from functools import cached_property

from playable.text.typesetting import Piece

Decode = Callable[[list[int]], str]

BROKEN = "\ufffd"  # what half a character decodes to
LONGEST_CHARACTER = 4  # bytes, and so tokens


class Pieces:
    def __init__(self, decode: Decode, size: int) -> None:
        self.decode, self.size = decode, size
        self.known: dict[tuple[int, ...], str] = {}

    def text(self, *tokens: int) -> str:
        if tokens not in self.known:
            # A model can have more logits than its tokenizer has tokens.
            real = [token for token in tokens if token < self.size]
            self.known[tokens] = self.decode(real) if real else ""
        return self.known[tokens]

    def word(self, token: int) -> str:
        return self.text(token)

    @cached_property
    def words(self) -> list[str]:
        return [self.decode([token]) for token in range(self.size)]

    def typeset(self, tokens: Sequence[int]) -> list[Piece]:
        """A character that is split across tokens is shown whole, on the last of them."""
        pieces: list[Piece] = []
        start, shown = 0, 0  # where the unfinished stretch begins, and how much of it is out
        for end in range(1, len(tokens) + 1):
            text = self.text(*tokens[start:end])
            if text.endswith(BROKEN) and end - start < 4 * LONGEST_CHARACTER:
                new = text[shown:-1]
                shown += len(new)
            else:
                new, start, shown = text[shown:], end, 0
            spaced = new.startswith(" ") and new.strip()
            pieces.append(Piece(" ", new[1:]) if spaced else Piece("", new))
        return pieces
