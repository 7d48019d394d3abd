"""Marking a notebook. Its plots and experiments may fail here, and that costs no mark."""

from contextlib import suppress
from dataclasses import replace

from playable.exercises.marking import Mark, mark
from playable.exercises.program import Fault, Program, statements


def mark_notebook(cells: list[str], name: str) -> Mark:
    program, unreadable = Program(""), None
    places: list[tuple[int, int]] = []  # the cell and the line, for each line of them all
    for number, cell in enumerate(cells, 1):
        try:
            for statement in statements("\n" * len(places) + cell):
                with suppress(Fault):
                    program.run([statement])
        except Fault as fault:
            unreadable = fault if f"def {name}" in cell else unreadable
        places += [(number, line) for line in range(1, cell.count("\n") + 2)]
    program.source = "\n".join(cells)
    program.fault = None if program.defines(name) else unreadable
    result = mark(program, name)
    if not result.line:
        return result
    number, line = places[min(result.line, len(places)) - 1]
    return replace(result, message=f"Cell {number}, line {line}: {result.message}", line=None)
