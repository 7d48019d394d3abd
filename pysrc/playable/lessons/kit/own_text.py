"""Training on the visitor's text, and telling them how it was read."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from playable.browser import replies
from playable.lessons.kit.lesson import Figure, View
from playable.text import encodings
from playable.text.library import LIBRARY
from playable.text.reading import Reading
from playable.text.story import Story

LONGEST_IN_LINK = 20_000  # characters


def train(data: Any, lines: bool, encoding: str) -> Iterator[str]:
    """Called by the page. The old text stays in use unless the new one is read to its end."""

    def work() -> Iterator[View | float]:
        reading = Reading(data.to_bytes(), lines, encoding or None)
        yield from (0.7 * share for share in reading.work())
        story = reading.story()
        yield 1.0
        LIBRARY.own = story
        yield {"reading": report(reading)}

    return replies(work())


def report(reading: Reading) -> Figure:
    """What was cleaned, and how the first foreign letters look in each rival encoding."""
    first = re.search(rb"[\x80-\xff]", reading.data) if reading.rivals else None
    sample = reading.data[max(first.start() - 12, 0) : first.start() + 24] if first else b""
    rivals = {
        name: f"{encodings.label(name)}: {' '.join(sample.decode(name, 'ignore').split())}"
        for name in dict.fromkeys([str(reading.encoding), *reading.rivals])
        if first
    }
    text = reading.text if len(reading.text) <= LONGEST_IN_LINK else None
    return {"notes": reading.notes, "encoding": reading.encoding, "rivals": rivals, "text": text}


@lru_cache(maxsize=1)
def linked_story(text: str, lines: bool) -> Story:
    return Reading(text.encode(errors="replace"), lines).finish().story()
