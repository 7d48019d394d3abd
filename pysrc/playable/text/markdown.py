"""Markdown to HTML, in slices that each take little time."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_inline import StateInline

from playable.errors import BadInput
from playable.text.encodings import TANGLED

LAZY_IMPORTS = ["encodings.punycode"]  # for addresses
SLICE = 20_000  # characters
MOST_LOOKS = 200_000  # for the ends of one slice's brackets
# Front matter, the marks of footnotes, and the bytes of pictures.
UNREAD = re.compile(r"\A---\n\w+:(.*\n){1,50}?---\n|\[\^\w{1,20}\]:?|(?<=;base64,)[\w+/=]+")
# A fence, a comment or a table. Its last group takes part if it is still open at the end.
BLOCK = re.compile(
    r"(?ms)^ *+(`{3,}+|~{3,}+)[^`\n]*+$.*?(?:^ *+\1[`~]*+ *+$|\Z())|^(<!--).*?(?:-->|\Z())"
    r"|^(?=[^\n]*\|)(?=[:| ]*+-)([-:| ]{3,999}+)\n.*?(?:\n\n|\Z())"
)


class Inline(ParserInline):
    looks = 0

    def skipToken(self, state: StateInline) -> None:
        self.looks += 1
        if self.looks > MOST_LOOKS:
            raise BadInput(TANGLED)
        super().skipToken(state)


def slices(text: str) -> Iterator[str]:
    """Cut between paragraphs where possible. A block that is cut is opened again."""
    start, opening = 0, ""
    while start < len(text):
        end = start + SLICE
        gaps = ("\n\n", "\n", " ") if end < len(text) else ()
        end = next((at + len(gap) for gap in gaps if (at := text.rfind(gap, start, end)) > 0), end)
        yield (part := opening + text[start:end])
        start, opening = end, ""
        for block in BLOCK.finditer(part):
            if block.lastindex == 6:
                opening = f"{re.sub('[-:]', ' ', block[5])}\n{block[5]}\n"
            elif block.lastindex in (2, 4):
                opening = f"{(block[1] or block[3])[:99]}\n"


def html_of(text: str) -> Iterator[str]:
    reader, links = MarkdownIt("js-default", {"html": True, "breaks": True}), dict[str, str]()
    reader.inline = inline = Inline()
    for rule in ("link_open", "image"):  # one long address can be used thousands of times
        reader.add_render_rule(rule, lambda *_: "")
    text = UNREAD.sub("", text)
    for part in slices("\n\n".join(re.findall(r"(?m)^\[[^]\n]+\]: .+", text))):
        inline.looks = 0
        reader.parse(part, links)
        yield ""
    for part in slices(text):
        inline.looks = 0
        yield reader.render(part, links)
