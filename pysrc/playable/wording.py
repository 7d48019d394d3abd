"""Numbers and tokens as they are written in a sentence."""

from collections.abc import Sequence


def tr(sentence: str, /, **blanks: object) -> str:
    """A whole sentence, with its named blanks filled in."""
    return sentence.format(**blanks)


def trn(one: str, many: str, n: int, /, **blanks: object) -> str:
    """The same, in the form that suits the count `n`."""
    return (one if n == 1 else many).format(n=n, **blanks)


def percent(share: float, places: int = 1) -> str:
    if places != 1:
        return f"{share + 1e-12:.{places}%}"
    if 0 < share < 0.0005:
        return "<0.1%"
    if 0.9995 <= share < 1 - 1e-9:
        return ">99.9%"
    return f"{share:.0%}" if share in (0, 1) else f"{share + 1e-12:.1%}"


def number(value: float, places: int = 2) -> str:
    """With a real minus sign, and rounded the same way on every machine."""
    if value == float("-inf"):
        return "−∞"
    return f"{round(value, 9):z.{places}f}".replace("-", "−")


def factor(value: float) -> str:
    """A number to multiply or divide by, which may be huge."""
    return f"{value:,.{1 if value < 100 else 0}f}" if value < 1e6 else "over a million"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def ordinal(count: int) -> str:
    ending = "th" if 11 <= count % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(count % 10, "th")
    return f"{count}{ending}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def visible(word: str) -> str:
    """A token with its white space made visible."""
    return word.replace("\n", "↵").replace("\t", "⇥").replace(" ", "␣")


def quoted(word: str) -> str:
    return f"“{visible(word)}”"


def listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)
