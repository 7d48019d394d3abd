"""What every parser produces: named values, each with the container that it was found in.

A config may hold a secret. So no message quotes the text, and a place is given by its numbers.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from playable.errors import BadInput

DEEPEST = 40
UNKNOWN = object()  # a value that only running the code would tell
# These hold the user's own content, in which "temperature" may be just a word.
CONTENT = {
    *("messages", "prompt", "input", "tools", "functions", "headers", "default_headers"),
    *("metadata", "logit_bias", "schema", "json_schema", "response_format", "format", "properties"),
}


class Field(NamedTuple):
    name: str
    value: Any
    inside: str = ""  # the key or the call around it, such as "options"


class Unreadable(BadInput):
    """Beside a reply, such a config is only left out."""


def unreadable(what: str, line: int, column: int, fix: str) -> BadInput:
    return Unreadable(f"Cannot read this as {what} at line {line}, column {column}. {fix}")


def place(text: str, offset: int) -> tuple[int, int]:
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)


def too_deep(line: int, column: int) -> BadInput:
    return unreadable(
        "a config", line, column, f"It is nested over {DEEPEST} deep. Paste only the settings."
    )


def without_strings(text: str) -> str:
    """The same length of text, with each quoted string blanked out."""
    quoted = r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?"""
    return re.sub(quoted, lambda found: " " * len(found[0]), text)


def check_depth(text: str) -> None:
    depth = 0
    for bracket in re.finditer(r"[][(){}]", without_strings(text)):
        depth = max(depth + (1 if bracket[0] in "[({" else -1), 0)
        if depth > DEEPEST:
            raise too_deep(*place(text, bracket.start()))


def may_be_a_key(text: str) -> bool:
    """A long word with a digit or a hyphen, or a very long one, that is no marker of a template."""
    words = re.findall(r"[\w-]{9,}", re.sub(r"<\|\w{1,30}\|>|</?\w{1,19}>", "", text))
    return any(len(word) >= 20 or re.search(r"[\d-]", word) for word in words)


def scalar(word: str) -> Any:
    """A bare word from a command line, a Modelfile or YAML."""
    if word.startswith("$"):  # a variable
        return UNKNOWN
    if re.fullmatch(r"[-+]?[0-9]{1,18}", word):
        return int(word)
    if re.fullmatch(r"[-+]?([0-9]{1,30}(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?", word):
        return float(word)
    return {"true": True, "false": False, "null": None, "none": None}.get(word.lower(), word)


class Pairs(list[tuple[Any, Any]]):
    """An object's entries in order, since a dict would hide a key that is given twice."""


def walk(value: Any, inside: str = "") -> Iterator[Field]:
    if isinstance(value, Pairs):
        for name, inner in value:
            if isinstance(name, str):
                yield Field(name, inner, inside)
                if name not in CONTENT:
                    yield from walk(inner, name)
    elif isinstance(value, list):
        for item in value:
            yield from walk(item, inside)
