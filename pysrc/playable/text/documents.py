"""The words that a .docx shows. Its XML is streamed, since a tree of 50 MB would fill a tab."""

import io
import re
from collections.abc import Iterator
from xml.parsers import expat
from zipfile import ZipFile

from playable.errors import BadInput
from playable.text.cleaning import HEADING_END

MOST_XML = 50 * 2**20
LAZY_IMPORTS = ["encodings.cp437"]  # of the names in a zip archive
# What Word's elements stand for, and the ones whose text is a duplicate or was moved away.
MARKS = {"tab": " ", "ptab": " ", "p": "\n", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
SKIPPED = {"Fallback", "moveFrom", "rt"}
HEADING = re.compile(r"(?i)heading ?\d|(sub)?title")


class Document:
    """Reads the parts in turn: the one that names the main part, the styles, the main part."""

    def __init__(self, archive: ZipFile) -> None:
        self.archive, self.main, self.style, self.tag = archive, "word/document.xml", "", ""
        self.hidden_styles: set[str] = set()
        self.hidden = [False]  # for each open element
        self.pieces: list[str] = []
        self.heading_styles: set[str] = set()
        self.heading = 0  # the depth of the open paragraph or style, if it is a heading

    def read(self, part: str) -> Iterator[str]:
        if part not in self.archive.namelist():
            return
        if (size := self.archive.getinfo(part).file_size) > MOST_XML:
            raise BadInput("This document unpacks to over the limit of 50 MB. Use a part of it.")
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self.start, self.end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = self.text, self.doctype
        file = self.archive.open(part)
        while chunk := file.read(2**17):
            parser.Parse(chunk, file.tell() == size)
            yield "".join(self.pieces)
            self.pieces = []

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self.tag = tag = name.rpartition(":")[2]
        given = {key.rpartition(":")[2]: value for key, value in attributes.items()}
        # A property is a grandchild of the run, paragraph or style that it describes.
        if tag == "vanish":
            self.hidden[-2] = given.get("val") not in ("0", "false", "off")
        elif tag in ("rStyle", "pStyle", "basedOn") and given.get("val") in self.hidden_styles:
            self.hidden[-1 if tag == "basedOn" else -2] = True
        elif tag == "style":
            self.style = given.get("styleId", "")
        elif given.get("Type", "").endswith("/officeDocument"):
            self.main = given["Target"].lstrip("/")
        if self.makes_heading(tag, given.get("val", "")) and not self.heading:
            self.heading = len(self.hidden) - (tag in ("pStyle", "outlineLvl"))
        self.hidden.append(self.hidden[-1] or tag in SKIPPED)
        if tag in MARKS and not self.hidden[-1]:
            self.pieces.append(MARKS[tag])

    def makes_heading(self, tag: str, value: str) -> bool:
        if tag in ("name", "basedOn", "pStyle"):  # a style's id is translated, but not its name
            return value in self.heading_styles or bool(HEADING.fullmatch(value))
        return tag == "outlineLvl" and value != "9"

    def end(self, name: str) -> None:
        self.tag, closed = "", name.rpartition(":")[2]
        if len(self.hidden) == self.heading:
            self.heading = 0
            if closed == "style":
                self.heading_styles.add(self.style)
            elif closed == "p" and not self.hidden[-1]:
                self.pieces.append(HEADING_END)
        if self.hidden.pop() and closed == "style":
            self.hidden_styles.add(self.style)
        elif closed == "p":
            self.pieces.append("\n")

    def text(self, text: str) -> None:
        if self.tag == "t" and not self.hidden[-1]:
            self.pieces.append(text)

    def doctype(self, *_: object) -> None:
        raise expat.ExpatError("Word declares no entities, and they can expand without end")


def docx_text(data: bytes) -> Iterator[str]:
    try:
        document = Document(ZipFile(io.BytesIO(data)))
        yield from document.read("_rels/.rels")
        yield from document.read("word/styles.xml")
        yield from document.read(document.main)
    except (BadInput, MemoryError):
        raise
    except Exception:  # zipfile, zlib and expat each have several ways to fail
        raise BadInput("This .docx file is damaged. Open it in Word and save it again.") from None
