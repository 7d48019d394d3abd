"""A file that a page offers to save."""

import csv
import io
from typing import Any, Literal, TypedDict

VERSION = 1


class Download(TypedDict):
    kind: Literal["download"]
    name: str
    content: str


def as_csv(rows: list[dict[str, Any]]) -> str:
    def inert(cell: Any) -> Any:
        """A spreadsheet would run a cell that starts like a formula."""
        return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r'")) else cell

    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow([*(rows[0] if rows else ()), "format_version"])
    writer.writerows([*map(inert, row.values()), VERSION] for row in rows)
    return "\ufeff" + file.getvalue()  # the mark tells Excel that it is UTF-8
