"""Which encoding some bytes are in. UTF-8 and UTF-16 show it. The older ones must be guessed."""

import codecs
import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from playable.errors import BadInput

# Each language's commonest characters outside ASCII. A right guess produces mostly these.
WESTERN = ["éèàêçôîûùâëïœ", "áéíóúñü¿¡", "äöüß", "ãõçáéíóúêôâà", "àèéìòù", "åäöæøé", "áðéíóúýþæö"]
CENTRAL = ["ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áéíóöőúüű", "čćđšž", "ăâîşţ", "áäčďéíľňóôšťúýž"]
CYRILLIC = ["оеаинтсрвлкмдпуяыьі"]
LEGACY = {
    "cp1252": ("Western European (Windows)", WESTERN),
    "mac_roman": ("Western European (old Mac)", WESTERN),
    "cp850": ("Western European (DOS)", WESTERN),
    "iso8859_15": ("Western European (ISO)", WESTERN),
    "cp1250": ("Central European (Windows)", CENTRAL),
    "iso8859_2": ("Central European (ISO)", CENTRAL),
    "cp1254": ("Turkish", ["çğıöşüâ"]),
    "cp1257": ("Baltic", ["ąčęėįšųūž", "āčēģīķļņšūž"]),
    "cp1251": ("Cyrillic (Windows)", CYRILLIC),
    "koi8_r": ("Cyrillic (KOI8)", CYRILLIC),
    "cp866": ("Cyrillic (DOS)", CYRILLIC),
    "cp1253": ("Greek", ["αοετνιηρσςκπμυάέίό"]),
    "cp1255": ("Hebrew", ["יוהלארתבמשנםע"]),
    "cp1256": ("Arabic", ["اليمونرتبةعدهف"]),
    "cp874": ("Thai", ["านรอกเงมยลวดทสตะ\u0e48\u0e49\u0e31\u0e35\u0e34"]),
    "cp932": ("Japanese (Shift JIS)", [KANA := "のはにをたがでてとしれいかますなるっもうこんら"]),
    "euc_jp": ("Japanese (EUC)", [KANA]),
    "gb18030": (
        "Chinese (simplified)",
        ["的一是不了在人有我他这个们中来上大为和到说时要就出天里小"],
    ),
    "cp950": (
        "Chinese (traditional)",
        ["的一是不了在人有我他這個們中來上大為和到說時要就出天裡小"],
    ),
    "cp949": ("Korean", ["이다는의에을를가하고은지한서로기도사니아어"]),
}
# UTF-16 with no mark shows in its zero bytes, except when the text is all Chinese or Japanese.
LEGACY |= {
    f"utf_16_{order}": (f"UTF-16-{order.upper()}", [KANA, LEGACY["gb18030"][1][0]])
    for order in ("le", "be")
}
UNICODE = ["utf_8", "utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]
LAZY_IMPORTS = [f"encodings.{name}" for name in [*LEGACY, *UNICODE, "iso2022_jp", "cp437"]]

PUNCTUATION = "‘’“”„«»…–—\xa0€£°。、，！？「」：،؟"
SAMPLE = 20_000  # bytes that a guess looks at
# What real text seldom has: a capital or a symbol inside a word, or two scripts in one word.
ODDITIES = re.compile("aA|aU|[aAlu]U[al]|l[AU]|[aAl]S[aAl]|[aA][LUO]|[LUO][aA]|[al]u|[lu]{3}|LU")


class Decoded(NamedTuple):
    text: str
    encoding: str
    notes: list[str]
    rivals: list[str]  # if it was a guess: the other encodings that the bytes could be in


def label(encoding: str) -> str:
    return LEGACY[encoding][0] if encoding in LEGACY else encoding.upper().replace("_", "-")


def kind(character: str) -> str:
    """a, A: ASCII letters. l, u: other Latin ones. L, U, O: other scripts. S: symbols."""
    if character.isascii():
        return "a" if character.islower() else "A" if character.isupper() else " "
    if character.isalpha() and ord(character) < 0x250 and character not in "ºªµƒ":
        return "u" if character.isupper() else "l"
    if unicodedata.category(character) in ("Lu", "Ll", "Lo", "Mn") and ord(character) > 0x36F:
        return "U" if character.isupper() else "L" if character.islower() else "O"
    return " " if character in "’–—…\xa0" else "S"


def plausibility(text: str, alphabets: list[str]) -> float:
    counts = Counter(c for c in text if not c.isascii())

    def worth(character: str, common: str) -> float:
        if character in PUNCTUATION or character.lower() in common:
            return 0.8 if character.isupper() else 1
        return {"S": -1, "O": 0.5, "L": 0.4}.get(kind(character), 0)

    best = max(sum(n * worth(c, common) for c, n in counts.items()) for common in alphabets)
    odd = ODDITIES.findall(text.translate({ord(c): kind(c) for c in set(text)}))
    return (best - sum(found != "aA" for found in odd)) / max(counts.total(), 1)


def guesses(data: bytes) -> list[str]:
    """The legacy encodings that can read these bytes, likeliest first, one for each reading."""
    first = re.search(rb"[\x80-\xff]", data)
    start, readings = max(first.start() // 2 * 2 - 20, 0) if first else 0, dict[str, str]()
    for encoding in LEGACY:
        try:
            reading = codecs.getincrementaldecoder(encoding)().decode(data[start : start + SAMPLE])
        except UnicodeError:
            continue
        if "utf" not in encoding or plausibility(reading, LEGACY[encoding][1]) > 0.6:
            readings.setdefault(reading, encoding)
    ranked = sorted(
        readings, key=lambda text: -round(plausibility(text, LEGACY[readings[text]][1]), 2)
    )
    return [readings[text] for text in ranked]


def announced(data: bytes) -> str | None:
    """The encoding that a byte-order mark shows, or the zero bytes of UTF-16, or JIS escapes."""
    for encoding in reversed(UNICODE):
        if data.startswith("\ufeff".encode(encoding)):
            return encoding
    head = data[:SAMPLE]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if b"\0\0\0" in head[:4] and len(data) % 4 == 0:
        return "utf_32_le" if head[0] else "utf_32_be"
    if max(even, odd) > max(4 * min(even, odd), len(head) / 100) and len(data) % 2 == 0:
        return "utf_16_le" if odd > even else "utf_16_be"
    return "iso2022_jp" if b"\x1b$B" in head and data.isascii() else None


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    if encoding:
        try:
            return Decoded(
                data.decode(encoding), encoding, [f"Read as {label(encoding)}."], guesses(data)
            )
        except (LookupError, ValueError):
            raise BadInput(
                f"The file cannot be read as {encoding[:30]}. Try another encoding."
            ) from None
    if (known := announced(data)) and known != "utf_8":
        text = data.decode(known, "replace")
        lost = ["Dropped some bytes that were damaged."] * ("\ufffd" in text)
        return Decoded(text, known, [f"Read as {label(known)}.", *lost], [])
    text = data.decode("utf_8", "surrogateescape")
    strays = sum(text.count(c) for c in set(text) if "\udc80" <= c <= "\udcff")
    if not strays:
        return Decoded(text, "utf_8", [], [])
    if known or len(text) - strays - len(text.encode("ascii", "ignore")) > 2 * strays:
        western = {
            0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") for byte in range(128, 256)
        }
        whole = codecs.getincrementaldecoder("utf_8")("surrogateescape").decode(data)
        note = f"The UTF-8 is damaged. Read {strays} stray bytes as Western European."
        return Decoded(whole.translate(western), "utf_8", [note], guesses(data))
    ranked = guesses(data)
    text = data.decode(ranked[0], "replace")
    note = (
        f"The file does not name its encoding. The best guess is {label(ranked[0])} ({ranked[0]})."
    )
    return Decoded(text, ranked[0], [note], ranked)
