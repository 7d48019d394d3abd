"""Finding hand-ins in whatever a teacher has pasted. ui/class/hand-in.ts writes them."""

import re
from base64 import urlsafe_b64decode
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypedDict
from urllib.parse import unquote

from playable.lessons.finish.ticket import Question
from playable.wording import tr

ANY_LINK = re.compile(r"(?:results\.html#|#(?=ticket=))(?:ticket=)?([\w.-]*)", re.ASCII)
VERSION_1 = re.compile(r"(1\.([0a-z]{5})\.(\w+)\.([\w-]*))\.(\w{6})")
MODULUS = 16_777_213  # the largest prime that six hex digits hold


class HandIn(NamedTuple):
    line: int
    attempt: str  # tells apart two pupils who give no name and the same answers
    name: str
    choices: list[str]  # an id for each question, empty if it was left out


class Remark(TypedDict):
    cause: Literal["damaged", "newer", "twice", "same-name", "same-device"]
    text: str


def checksum(text: str) -> str:
    total = 0
    for character in text:
        total = (total * 131 + ord(character)) % MODULUS
    return f"{total:06x}"


def codes_in(pasted: str) -> Iterator[tuple[int, str]]:
    """Mail filters wrap a link inside their own, even twice, and Markdown escapes its marks."""
    for line, text in enumerate(pasted.splitlines(), 1):
        codes = ANY_LINK.findall(unquote(unquote(text)).replace("\\", ""))
        yield from ((line, code) for code in codes)


def decode(line: int, code: str, questions: Sequence[Question]) -> HandIn | None:
    if not (match := VERSION_1.match(code)) or checksum(match[1]) != match[5]:
        return None
    try:
        choices = [
            "" if letter == "0" else list(each["options"])[ord(letter) - ord("a")]
            for letter, each in zip(match[2], questions, strict=True)
        ]
        name = urlsafe_b64decode(match[4] + "==").decode()
    except (IndexError, ValueError):
        return None
    return HandIn(line, match[3], " ".join(name.split()), choices)


def unreadable(line: int, code: str) -> Remark:
    if re.match(r"([2-9]|\d\d)\.", code) and checksum(code[:-7]) == code[-6:]:
        said = tr("Line {n}: this link is from a newer version of the site. Open it there.", n=line)
        return Remark(cause="newer", text=said)
    said = tr("Line {n}: this link is damaged or cut short. Ask for it again.", n=line)
    return Remark(cause="damaged", text=said)


def read(pasted: str, questions: Sequence[Question]) -> tuple[list[HandIn], list[Remark]]:
    """One hand-in for each pupil. Remarks name lines and not pupils, so they can be projected."""
    pupils: dict[tuple[str, str], HandIn] = {}
    attempts: dict[str, int] = {}
    names: dict[str, int] = {}
    remarks = []
    for line, code in codes_in(pasted):
        if not (found := decode(line, code, questions)):
            remarks.append(unreadable(line, code))
            continue
        attempt, name = key = found.attempt, found.name.casefold()
        if earlier := pupils.get(key):
            said = tr("Line {n} repeats line {first}, and counts once.", n=line, first=earlier.line)
            remarks.append(Remark(cause="twice", text=said))
            if found.choices.count("") >= earlier.choices.count(""):
                continue
        elif attempt in attempts:
            said = tr(
                "Line {n} has the answers of line {first}, under another name. Both count.",
                n=line,
                first=attempts[attempt],
            )
            remarks.append(Remark(cause="same-device", text=said))
        elif name and name in names:
            said = tr(
                "Line {n} has the same name as line {first}. Both count.", n=line, first=names[name]
            )
            remarks.append(Remark(cause="same-name", text=said))
        pupils[key], attempts[attempt], names[name] = found, line, line
    return list(pupils.values()), remarks
