"""A learner's file, run so that each mistake comes back as one sentence and a line number.

This is no sandbox, and it keeps no time. The caller runs it somewhere that it can stop.
"""

import __future__

import ast
import builtins
import random
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from traceback import walk_tb
from types import ModuleType
from typing import Any, NoReturn, cast

import numpy as np

from playable.engine.rules import Rule
from playable.errors import BadInput
from playable.exercises.adapter import Function, Words, as_rule
from playable.wording import listed

FILENAME = "<your code>"  # how the learner's frames are told from ours
MOST_BYTES = 64 * 1024
MOST_PRINTED = 10_000
MODULES = (
    *("math", "random", "collections", "itertools", "functools", "statistics", "numpy"),
    *("typing", "copy", "dataclasses", "operator", "heapq", "__future__"),
)
# A notebook's own commands, such as %pip, as typed and as Jupyter exports them.
MAGIC = re.compile(r"(?m)^([ \t]*)(%%?[a-z_]{2,}(?!\S)|! ?[a-z]|get_ipython\(\)).*")
FENCE = re.compile(r"(?m)^[ \t]*```.*")

TOO_LONG = "The code is over the limit of 64 KB. Make it shorter."
PLAIN = {
    SystemExit: "The code asks Python to exit. Use return to leave a function.",
    RecursionError: "A function calls itself too many times. Give it a way to stop.",
    MemoryError: "The code asks for more memory than there is. Use smaller lists and arrays.",
}
AS_LIST = " (history and logits are numpy arrays. For a plain list, write history = list(history).)"
# Python's own words for a slip that beginners often make here, and what we add to them.
TIPS = {
    "'numpy.ndarray' object has no": AS_LIST,
    "truth value of an": (
        " (A numpy array is not true or false. In place of “if not history”, write "
        "“if len(history) == 0”. To compare slices, first write history = list(history).)"
    ),
    "could not be broadcast": AS_LIST,
    "name 'np' is not": " (Write “import numpy as np” at the top.)",
}


class Fault(BadInput):
    """A mistake in a learner's code. The message leaves out the line."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class Program:
    def __init__(self, source: str) -> None:
        self.source, self.output = source, Output()
        ours = {"print": partial(print, file=self.output), "input": no_input, "exit": leave}
        ours |= {"quit": leave, "__import__": limited_import}
        module = sys.modules["learner"] = ModuleType("learner")  # a dataclass looks for it
        self.names: dict[str, Any] = vars(module)
        self.names["__builtins__"] = vars(builtins) | ours
        self.fault: Fault | None = None
        try:
            check_length(source)
            self.seed()
            self.run(statements(source))
        except Fault as fault:
            self.fault = fault

    def run(self, body: list[ast.stmt]) -> None:
        # The browser's Python never works out an annotation, and so no other Python may.
        flags = __future__.annotations.compiler_flag
        with explaining():
            exec(compile(ast.Module(body, []), FILENAME, "exec", flags, True), self.names)

    @property
    def printed(self) -> str:
        return str(self.output)

    def seed(self) -> None:
        """Reset the dice, so that the same code gets the same marks."""
        random.seed(0)
        if "random" in self.source:
            with suppress(ImportError, AttributeError):  # a trimmed numpy may have no dice
                np.random.seed(0)

    def defines(self, name: str) -> bool:
        return callable(self.names.get(name))

    @contextmanager
    def running(self, name: str) -> Iterator[None]:
        if self.fault:
            raise Fault(str(self.fault), self.fault.line)
        if not self.defines(name):
            raise Fault(f"There is no function called {name}. Start one with “def {name}(”.")
        code = getattr(self.names[name], "__code__", None)
        # Where no line of theirs is running, the function's first line takes the blame.
        with explaining(code.co_firstlineno if code and code.co_filename == FILENAME else None):
            yield

    def as_rule(self, name: str, words: Words, *values: float) -> Rule:
        """One of their functions, whose every mistake is a Fault."""
        rule = as_rule(cast(Function, self.names.get(name)), words, *values, name=name)
        return replace(rule, edit=self.running(name)(rule.edit))


def check_length(source: str) -> None:
    if len(source.encode(errors="replace")) > MOST_BYTES:
        raise Fault(TOO_LONG)


def statements(source: str) -> list[ast.stmt]:
    """The code, without what pasting from a notebook or a chat adds. Lines keep their numbers."""
    with explaining():
        parts = FENCE.split(MAGIC.sub(r"\1pass", source.replace("\xa0", " ")))
        if len(parts) > 1 and not re.search(
            r"(?m)^(def \w+\(|import |from \S+ import |\w+ = )", "".join(parts[::2])
        ):
            parts[::2] = ["\n" * prose.count("\n") for prose in parts[::2]]
        return ast.parse("".join(parts), FILENAME).body


class Output:
    """Keeps the start of what is printed."""

    def __init__(self) -> None:
        self.text = ""

    def write(self, text: str) -> None:
        self.text += text[: MOST_PRINTED + 1 - len(self.text)]

    def flush(self) -> None:
        pass

    def __str__(self) -> str:
        note = f"\n(Only the first {MOST_PRINTED:,} characters are shown.)"
        return self.text[:MOST_PRINTED] + note * (len(self.text) > MOST_PRINTED)


def no_input(*_: object) -> NoReturn:
    raise Fault("input() has nobody to ask here. Write the value in the code.")


def leave(*_: object) -> NoReturn:
    raise SystemExit


def limited_import(
    name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
) -> Any:
    # A list comes from C code, such as numpy's, that imports for itself under a learner's frame.
    if level or not (name.partition(".")[0] in MODULES or isinstance(fromlist, list)):
        wanted = "." * level + name[:40]
        raise Fault(f"“{wanted}” cannot be imported here. You can import {listed(MODULES)}.")
    return __import__(name, globals, locals, fromlist)


@contextmanager
def explaining(line: int | None = None) -> Iterator[None]:
    """Turn whatever goes wrong into a Fault, at the last of the learner's lines that ran."""
    try:
        with np.errstate(all="ignore"):  # a NaN that matters is reported in the answer
            yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        if isinstance(error, SyntaxError) and error.filename == FILENAME:
            line = error.lineno
        for frame, number in walk_tb(error.__traceback__):
            line = number if frame.f_code.co_filename == FILENAME else line
        raise Fault(describe(error), line) from None


def describe(error: BaseException) -> str:
    if isinstance(error, BadInput):
        return str(error)
    for kind, sentence in PLAIN.items():
        if isinstance(error, kind):
            return sentence
    detail = ""
    with suppress(Exception):  # a learner's own exception may fail to print
        detail = " ".join(str(error.msg if isinstance(error, SyntaxError) else error).split())
    tip = next((tip for sign, tip in TIPS.items() if sign in detail), "")
    return f"{type(error).__name__}: {detail[:300]}".removesuffix(": ") + tip
