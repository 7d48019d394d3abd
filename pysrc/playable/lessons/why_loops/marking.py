"""A task needs a repeat. This judges whether an answer has it, by meaning and not by spelling."""

import re
from textwrap import shorten
from typing import NamedTuple

# An answer may start with a quotation mark or a few words, but not after the end of a sentence.
LEAD_IN = r"""\s*(?:[^\W\d]|[ :'"“(])*?"""
# It must not run on into a longer word, number, address or sum.
CLEAN_END = r"(?![-.,/]?\w| [*/+] )"
SHOWN = 32  # characters of what was missing


class Task(NamedTuple):
    prompt: str
    needed: str
    is_prose: bool = False  # then only its words count, not their capitals or punctuation
    also: str = ""  # another way to say the same


class Mark(NamedTuple):
    """An answer, cut in three. The middle is the needed repeat, or else the first wrong word."""

    kept: bool
    text: tuple[str, str, str]
    verdict: str


def find(task: Task, needed: str, answer: str) -> re.Match[str] | None:
    """`needed` at the answer's start, as group 1."""
    if task.is_prose:
        needed = needed.rstrip(".,| ")
        pattern = "(?i:" + r"\W+".join(re.split(r"\W+", needed.strip())) + ")"
    else:
        # Spaces between words may come and go, and so may blank lines. An indent may not.
        lines = (re.split(r"(?<=\S) ", line) for line in needed.strip().split("\n"))
        pattern = r" *\n+".join(" *".join(map(re.escape, words)) for words in lines)
    is_glued = re.match(r"[\w.]", needed)  # it finishes the prompt's last word
    start = "" if is_glued else LEAD_IN + (r"\b" if re.match(r"\s\w", needed) else "")
    end = CLEAN_END if needed[-1:].isalnum() else ""
    return re.match(f"{start}({pattern}){end}", answer)


def find_whole(task: Task, answer: str) -> re.Match[str] | None:
    return find(task, task.needed, answer) or (find(task, task.also, answer) if task.also else None)


def mark(task: Task, answer: str) -> Mark:
    if found := find_whole(task, answer):
        return Mark(True, (answer[: found.start(1)], found[1], answer[found.end() :]), "Kept.")
    right, missing = 0, task.needed
    for word in re.finditer(r"\S+", task.needed):
        if not (found := find(task, task.needed[: word.end()], answer)):
            break
        right, missing = found.end(), task.needed[word.end() :]
    gap, wrong, rest = re.split(r"(\w\S*|$)", answer[right:], maxsplit=1)
    wanted = shorten(missing.strip().replace("\n", " ↵ "), SHOWN, placeholder="…")
    return Mark(False, (answer[:right], gap + wrong, rest), f"Lost. Here it needed: {wanted}")
