"""Reading a user's file, and `tokens`, which prints what was read."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from playable.errors import BadInput
from playable.text import encodings
from playable.text.reading import MOST_FILE, Reading
from playable.text.story import Story
from playable.text.terminal import without_codes


def read_bytes(path: Path, most: int) -> bytes:
    """One byte more than the limit is enough to refuse a file. A path of - is standard input."""
    if path == Path("-"):
        return sys.stdin.buffer.read(most + 1)
    with path.open("rb") as file:
        return file.read(most + 1)


def read_text(path: Path, most: int, limit: str) -> str:
    data = read_bytes(path, 4 * most)  # in UTF-32 a text takes four times its size
    if len(data) > 4 * most:
        raise BadInput(f"{path} is too large: the limit is {limit}. Give only a part of it.")
    return without_codes(encodings.decode(data)[0]) if data else ""


def read(path: Path, options: Namespace) -> Reading:
    return Reading(read_bytes(path, MOST_FILE), options.lines, options.encoding, path.name).finish()


def warn(reading: Reading) -> None:
    if warnings := [note for note, is_warning in reading.notes.items() if is_warning]:
        advice = ["If the letters look wrong, use --encoding."] if reading.is_doubtful else []
        print(*warnings, *advice, file=sys.stderr)


def read_story(path: Path, options: Namespace) -> Story:
    story = (reading := read(path, options)).story()
    warn(reading)
    return story


def tokens(options: Namespace) -> None:
    warn(reading := read(options.file, options))
    fold = str if reading.is_code else str.lower
    print(json.dumps([*map(fold, reading.tokens)], ensure_ascii=False))
