"""A learner's file on the command line: reading it, and running its `rule` for `generate`."""

import json
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from playable.commands.files import read_bytes
from playable.console import say
from playable.engine.rules import Rule
from playable.errors import BadInput
from playable.exercises.adapter import Words
from playable.exercises.program import MOST_BYTES, TOO_LONG, Fault, Program, check_length
from playable.text import encodings

OwnRule = Callable[[Words], Rule]

SECONDS = 5.0
MOST_NOTEBOOK = 10 * 2**20
TOO_SLOW = "The code was stopped after {:g} seconds. Look for a loop that never ends."


def code_in(data: bytes, name: str) -> str | list[str]:
    """A file's text, or the code in each cell of a notebook."""
    if not name.lower().endswith(".ipynb"):
        return source_in(data)
    if len(data) > MOST_NOTEBOOK:
        raise Fault("This notebook is over the limit of 10 MB. Clear its outputs and save it.")
    try:
        cells = json.loads(data)["cells"]
        code = ["".join(cell["source"]) if cell["cell_type"] == "code" else "" for cell in cells]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise Fault("This file is not a whole notebook. Save it again from Jupyter.") from None
    check_length("\n".join(code))
    return code


def source_in(data: bytes) -> str:
    if len(data) > 4 * MOST_BYTES:  # the limit is on UTF-8, and UTF-32 can be four times as long
        raise Fault(TOO_LONG)
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:  # UTF-16 has zeros
            return data.decode("utf-8-sig")
    try:
        return encodings.decode(data)[0]
    except BadInput:
        raise Fault("This file is not plain text. Save the code as a .py file.") from None


@contextmanager
def rule_in(path: Path) -> Iterator[OwnRule]:
    """The file's `rule`. Within the block, a fault names the file and its line."""

    def timed(words: Words) -> Rule:
        rule = program.as_rule("rule", words)
        return replace(rule, edit=time_limit()(rule.edit))

    try:
        with redirect_stdout(sys.stderr):
            source = source_in(read_bytes(path, 4 * MOST_BYTES))
            with time_limit():
                program = Program(source)
            if program.fault:
                raise program.fault
            if not program.defines("rule"):
                raise Fault("There is no function called rule. Add “def rule(logits, history):”.")
            yield timed
    except Fault as fault:
        place = f"{path}, line {fault.line}" if fault.line else path
        raise BadInput(f"{place}: {fault}") from None
    if program.printed:
        say(program.printed.removesuffix("\n"))


@contextmanager
def time_limit() -> Iterator[None]:
    """Interrupt the block if it takes too long. Windows has no alarm, and leaves that to Ctrl+C."""

    def stop(*_: object) -> NoReturn:
        raise Fault(TOO_SLOW.format(SECONDS))

    if sys.platform == "win32":
        yield
        return
    previous = signal.signal(signal.SIGALRM, stop)
    signal.setitimer(signal.ITIMER_REAL, SECONDS, 0.1)  # it rings again, in case the code caught it
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
