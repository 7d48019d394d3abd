"""The text that a web page shows."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from itertools import chain

from playable.errors import BadInput
from playable.text.cleaning import HEADING_END
from playable.text.encodings import TANGLED

UNSEEN = re.compile(
    "title|script|style|template|no(script|embed|frames)|svg|iframe|nav|select|datalist|r[pt]|rtc"
    "|audio|video|canvas"
)
PHRASING = "abbr|bd[io]|big|cite|code|del|dfn|em|font|ins|kbd|mark|ruby|samp|small|span|strong"
INLINE = re.compile(f"[abiqsu]|su[bp]|time|tt|var|wbr|rb|{PHRASING}")
VOID = re.compile("area|base|[bh]r|col|embed|img|input|link|meta|param|source|track|wbr")
# An open element, and a start tag that ends it.
IMPLIED_END = re.compile(
    r"p (p|div|h[1-6r]|[oud]l|li|d[dt]|t[dhr]|table|pre|blockquote|section|article|footer)"
    "|li li|d[dt] d[dt]|t[dh] t[dh]|t([dhr]|head) t(r|body)|r[bpt] r[bpt]"
)
HIDES = re.compile(r"(?i)(?<![\w-])(display\s*:\s*none|visibility\s*:\s*(hidden|collapse))")
COMMENTS_AND_AT_RULES = re.compile(
    r"(?s)/\*.*?(\*/|\Z)|@[^@{};]*+(;|\{([^{}]*+\{[^{}]*+\})*+[^{}]*+\})"
)
MOST_TAG_PARTS = 20_000


class WebPage(HTMLParser):
    def read(self, slices: Iterable[str]) -> Iterator[str]:
        """The visible text of each slice in turn."""
        self.open, self.counts = [("", False)], Counter[str]()  # each with whether it is hidden
        self.hiding, self.showing = {".sr-only", ".visually-hidden"}, set[str]()  # selectors
        for html in chain(slices, ["<br>"]):  # unlike close(), it is quick on unfinished tags
            self.pieces: list[str] = []
            self.feed(html.replace("<![", "<!_"))  # older Pythons crash on "<![word["
            # A tag that has not ended is scanned again with each slice.
            if not self.cdata_elem and re.match("</?[a-zA-Z]", self.rawdata):
                bare = re.sub(r"""=\s*("[^"]*"?|'[^']*'?)""", "=", self.rawdata)
                if sum(map(bare.count, " \t\n/=")) > MOST_TAG_PARTS:
                    raise BadInput(TANGLED)
            yield "".join(self.pieces)

    def hides(self, tag: str, given: dict[str, str]) -> bool:
        names = [f"#{given.get('id')}", *(f".{name}" for name in given.get("class", "").split())]
        selectors, style = {*names, *(tag + name for name in names)}, given.get("style", "")
        is_styled_away = selectors & self.hiding and not selectors & self.showing
        return tag not in ("html", "body") and bool(  # those two only wait for a script
            UNSEEN.fullmatch(tag)
            or given.get("hidden", "until-found") != "until-found"
            or given.get("aria-hidden") == "true"
            or (tag == "dialog" and "open" not in given)
            or HIDES.search(style)
            or (is_styled_away and "display" not in style)
        )

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        while IMPLIED_END.fullmatch(f"{self.open[-1][0]} {tag}"):
            self.handle_endtag(self.open[-1][0])
        is_hidden = self.open[-1][1] or self.hides(tag, {key: value or "" for key, value in attrs})
        self.pieces.append("" if is_hidden or INLINE.fullmatch(tag) else "\n")
        if not VOID.fullmatch(tag):
            self.open.append((tag, is_hidden))
            self.counts[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        closed, is_hidden = "", self.open[-1][1]
        while self.counts[tag] and closed != tag:
            closed, is_hidden = self.open.pop()
            self.counts[closed] -= 1
        if not (is_hidden or INLINE.fullmatch(tag)):
            self.pieces.append(f"{HEADING_END}\n" if re.fullmatch("h[1-6]", tag) else "\n")

    def handle_data(self, data: str) -> None:
        tag, is_hidden = self.open[-1]
        if tag == "style" and not self.counts["noscript"]:
            self.read_styles(data)
        elif not is_hidden:
            self.pieces.append(data if self.counts["pre"] else re.sub(r"\s+", " ", data))

    def read_styles(self, css: str) -> None:
        """A plain rule hides a class or an id, unless another rule may show it again."""
        for rule in COMMENTS_AND_AT_RULES.sub("", css[:500_000]).split("}"):
            selectors, _, style = rule.partition("{")
            if HIDES.search(style):
                self.hiding.update(map(str.strip, selectors.split(",")))
            elif "display" in style or "visibility" in style:
                self.showing.update(
                    re.findall(r"[.#][\w-]++(?![^\s,]*+\s++[^\s,])", selectors[:999])
                )
