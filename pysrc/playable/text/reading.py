"""The one reader of a visitor's file, for the lab and for the command line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from playable.errors import BadInput
from playable.text import cleaning, documents, encodings
from playable.text.story import Story
from playable.text.tokens import looks_like_code, split_code, split_prose

MOST_TEXT = 5 * 2**20  # bytes, as UTF-8
MOST_FILE = 100 * 2**20  # a .docx can be mostly pictures
TOO_LONG = "The text is too large: the limit is 5 MB. Use a part of it, such as a few chapters."
SLICE = 100_000  # characters between reports of progress


@dataclass
class Reading:
    data: bytes
    lines: bool = False
    encoding: str | None = None  # the visitor's choice, and afterwards the one that was used
    text: str = ""
    is_code: bool = False
    tokens: list[str] = field(default_factory=list)  # as they are spelled
    notes: list[str] = field(default_factory=list)  # what was guessed or cleaned
    rivals: list[str] = field(default_factory=list)  # encodings to choose from, if it was a guess

    def work(self) -> Iterator[float]:
        """Fill in the rest, and report the share that is done."""
        self.decode()
        for note, clean in cleaning.steps(self.lines).items():
            yield 0.1
            if (cleaned := clean(self.text)) != self.text:
                self.text = cleaned
                self.notes.append(note)
        self.is_code = self.lines and looks_like_code(self.text)
        if self.is_code:
            self.text = "".join(f"{line}\n" for line in self.text.split("\n") if line.strip())
            self.notes.append("Read it as code: capitals and quoted strings are kept.")
        elif looks_like_code(self.text):
            self.notes.append("It looks like code. Keep its lines to have it read as code.")
        start, spellings = 0, dict[str, str]()
        while start < len(self.text):
            yield 0.2 + 0.8 * start / len(self.text)
            end = self.text.find("\n", start + SLICE) + 1 or len(self.text)
            piece = self.text[start:end]
            found = split_code(piece) if self.is_code else split_prose(piece, self.lines)
            self.tokens += map(spellings.setdefault, found, found)  # one copy of each spelling
            start = end
        if not self.tokens:
            raise BadInput("The text is empty. Give a file with a few sentences in it.")

    def finish(self) -> "Reading":
        for _ in self.work():
            pass
        return self

    def story(self) -> Story:
        return Story(self.tokens, self.is_code)

    def decode(self) -> None:
        documents.refuse_other_kinds(self.data)
        is_docx = documents.is_zip(self.data)
        if len(self.data) > (MOST_FILE if is_docx else 4 * MOST_TEXT):
            raise BadInput(TOO_LONG)
        if is_docx:
            self.text, self.notes = (
                documents.docx_text(self.data),
                ["Took the words from a Word file."],
            )
        else:
            self.text, self.encoding, self.notes, self.rivals = encodings.decode(
                self.data, self.encoding
            )
        if len(self.text.encode(errors="replace")) > MOST_TEXT:
            raise BadInput(TOO_LONG)
        head = self.text[:10_000].rstrip("\0\x1a")
        if len(re.findall("[\0-\x08\x0e-\x1f]", head)) > len(head) / 25 + 1:
            raise BadInput(f"This file is binary data, not text. {documents.ADVICE}")
