"""Marking a notebook. Its plots and experiments may fail here, and that costs no mark."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from playable.exercises.marking import Mark, mark
from playable.exercises.program import Fault, Program, statements


def one_by_one(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """In “import matplotlib, numpy”, the first must not take the second with it."""
    for statement in body:
        if isinstance(statement, ast.Import):
            yield from (ast.copy_location(ast.Import([x]), statement) for x in statement.names)
        else:
            yield statement


def mark_notebook(cells: list[str], name: str) -> Mark:
    program, unreadable = Program(""), None
    places: list[tuple[int, int]] = []  # the cell and the line, for each line of them all
    for number, cell in enumerate(cells, 1):
        try:
            fault = None
            for statement in one_by_one(statements("\n" * len(places) + cell)):
                with suppress(Fault):
                    program.run([statement])
        except Fault as error:
            fault = error
        unreadable = fault if f"def {name}" in cell else unreadable
        places += [(number, line) for line in range(1, cell.count("\n") + 2)]
    program.source = "\n".join(cells)
    result = mark(program, name)
    if unreadable and result.status != "pass":  # their last try, and not the starter above it
        result = Mark("fail", str(unreadable), unreadable.line)
    if not result.line:
        return result
    number, line = places[min(result.line, len(places)) - 1]
    return replace(result, message=f"Cell {number}, line {line}: {result.message}", line=None)
