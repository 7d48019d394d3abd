"""An edition's messages. English has none, so its pages never load this module."""

import re
from functools import cache
from gettext import GNUTranslations
from io import BytesIO

from playable.editions import edition_in

LAZY_IMPORTS = ["struct"]
BLANK = re.compile(r"\{\w+\}")


def compiled(language: str) -> bytes:
    """Its messages.po as a .mo. From right to left, each blank keeps its own direction."""
    from babel.messages import mofile, pofile

    edition, result = edition_in(language), BytesIO()
    text = (edition.folder / "messages.po").read_text("utf-8")
    catalogue = pofile.read_po(text.splitlines())
    for message in catalogue:
        if message.id and edition.direction == "rtl":
            forms = message.string if message.pluralizable else [message.string]
            isolated = [BLANK.sub("\u2068\\g<0>\u2069", str(form)) for form in forms or ()]
            message.string = isolated if message.pluralizable else isolated[0]
    mofile.write_mo(result, catalogue)
    return result.getvalue()


@cache
def catalogue_of(language: str) -> GNUTranslations:
    """The browser has no Babel, so the build leaves the compiled file in its pack."""
    ready = edition_in(language).folder / "messages.mo"
    return GNUTranslations(BytesIO(ready.read_bytes() if ready.exists() else compiled(language)))
