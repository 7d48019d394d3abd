"""Files that are not plain text: the words of a .docx, and a plain refusal for the rest."""

import io
import re
import zipfile
import zlib
from xml.parsers import expat

from playable.errors import BadInput

MOST_XML = 50 * 2**20
ADVICE = "Copy its words into a .txt or .docx file."
PICTURE = "a picture (an image)"
NOT_TEXT = {
    rb"\s{0,9}%PDF-": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0": PICTURE,
    rb"....ftyp(hei|mif|avif)|\s{0,9}(<\?xml[^>]{0,99}>\s{0,9})?<svg": PICTURE,
    rb"ID3[\2-\4]|OggS\0|fLaC\0|RIFF....(WAVE|AVI )|....ftyp": "sound or video",
    rb"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    rb"\{\\rtf": "rich text (RTF)",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY": "a compressed archive",
}
# What Word's elements stand for, and the ones whose text is a duplicate or was moved away.
MARKS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
SKIPPED = {"Fallback", "moveFrom", "rt"}


def refuse_other_kinds(data: bytes) -> None:
    for signature, what in NOT_TEXT.items():
        if re.match(signature, data, re.DOTALL):
            raise BadInput(f"This file is {what}, not plain text. {ADVICE}")


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\3\4", b"PK\5\6"))


def docx_text(data: bytes) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = [n for n in archive.namelist() if re.fullmatch(r"word/document\d*\.xml", n)]
            if not names:
                raise BadInput(f"This file is a zip archive, but not a Word document. {ADVICE}")
            if archive.getinfo(names[0]).file_size > MOST_XML:
                raise BadInput(
                    "This document unpacks to more than the limit of 50 MB. Use a part of it."
                )
            with archive.open(names[0]) as document:
                return words_in(document.read(MOST_XML))
    except BadInput:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        expat.ExpatError,
        OSError,
        EOFError,
        RuntimeError,
        ValueError,
        LookupError,
    ):
        raise BadInput("This .docx file is damaged. Open it in Word and save it again.") from None


def words_in(xml: bytes) -> str:
    pieces: list[str] = []
    in_text, skipping = False, 0

    def start(name: str, _: object) -> None:
        nonlocal in_text, skipping
        tag = name.rpartition(":")[2]
        in_text, skipping = tag == "t", skipping + (tag in SKIPPED)
        if tag in MARKS and not skipping:
            pieces.append(MARKS[tag])

    def end(name: str) -> None:
        nonlocal in_text, skipping
        tag = name.rpartition(":")[2]
        in_text, skipping = False, skipping - (tag in SKIPPED)
        if tag == "p" and not skipping:
            pieces.append("\n\n")

    def characters(text: str) -> None:
        if in_text and not skipping:
            pieces.append(text)

    def refuse_entities(*_: object) -> None:
        raise ValueError("Word declares no entities, and they can expand without end")

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = characters
    parser.StartDoctypeDeclHandler = refuse_entities
    parser.Parse(xml, True)
    return "".join(pieces)
