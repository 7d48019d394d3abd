"""The codes that a terminal obeys and does not show: colours, cursor moves, titles and links."""

import re

CODE = r"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|[]P_][^\a\x1b\n]*+(?:\a|\x1b\\)|[ -/]*+[0-~])"
RUB_OUT = r"\x1b\[([1-9]\d?)D\x1b\[0?K"  # how Ollama takes half a word to the next line


def without_codes(text: str) -> str:
    *parts, last = re.split(RUB_OUT, text)
    kept = (part[: -int(count)] for part, count in zip(parts[::2], parts[1::2], strict=True))
    text = re.sub(r"\x1b\[\d*C", " ", "".join(kept) + last)  # a jump keeps two words apart
    return re.sub(CODE, "", re.sub(r"\x1b\[[\d;]*+[BEHf]", "\n", text))
