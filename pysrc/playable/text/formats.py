"""Three strict formats. Each checker takes a line and says what is wrong with it, or None."""

import json
import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from playable.text.story import Story, shipped
from playable.text.tokens import NEWLINE, split_code
from playable.wording import quoted, tr

KEYS = ["ship", "cargo"]


@cache
def items_in(story: Story) -> list[list[str]]:
    """The words of each line of a list, after the one that begins them all."""
    lines = " ".join(map(story.word, story.tokens.tolist())).strip().split(NEWLINE)
    return [line.split()[1:] for line in lines]


def check_list(line: str) -> str | None:
    story, words = FORMATS["list"].story, line.split()
    verb, items = story.word(0), items_in(story)
    if not words:
        return tr("empty line")
    if words[0] != verb:
        return tr("does not start with {word}", word=quoted(verb))
    if not words[1:]:
        return tr("nothing to buy")
    if words[1:] in items:
        return None
    if any({*words[1:]} < {*item} for item in items):
        return tr("part of the item is missing")
    return tr("more than one item")


def check_call(line: str) -> str | None:
    # The line's shape: every name or number becomes an x.
    shape = "".join("x" if token.isalnum() else token for token in split_code(line))
    if not shape:
        return tr("empty line")
    if not shape.startswith("x"):
        return tr("does not start with a command")
    if shape.count("(") != shape.count(")") or "(" not in shape:
        return tr("a bracket is missing")
    if not shape.endswith(";"):
        return tr("no semicolon at the end")
    if shape.count(";") > 1:
        return tr("too many semicolons")
    return None if re.fullmatch(r"x\((x(,x)*)?\);", shape) else tr("extra words or brackets")


def check_record(line: str) -> str | None:
    if not line.strip():
        return tr("empty line")
    if not line.startswith("{"):
        return tr("no opening brace")
    if not line.endswith("}"):
        return tr("no closing brace")
    try:
        pairs = json.loads(line, object_pairs_hook=list)
    except json.JSONDecodeError:
        return tr("not valid JSON")
    if [key for key, _ in pairs] != KEYS:
        return tr("wrong keys")
    return None if all(isinstance(value, str) for _, value in pairs) else tr("a value is not text")


class Format(NamedTuple):
    file: str
    lines: int  # how many are asked for
    check: Callable[[str], str | None]
    marks: tuple[str, ...]  # what every line needs, besides the word that begins a list's
    is_english: bool = True  # in every edition

    @property
    def story(self) -> Story:
        return shipped(self.file, is_code=True)

    @property
    def structure(self) -> tuple[str, ...]:
        return (self.story.word(0), *self.marks) if self.check is check_list else self.marks


FORMATS = {
    "list": Format("shopping-list", 20, check_list, (NEWLINE,), is_english=False),
    "code": Format("program", 20, check_call, (*"(),;", NEWLINE)),
    "json": Format("records", 16, check_record, (*"{}:,", '"ship"', '"cargo"', NEWLINE)),
}
