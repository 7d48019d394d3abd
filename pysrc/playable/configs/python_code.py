"""Settings in Python code: keyword arguments, dict entries and assignments to attributes."""

import ast
import json
import re
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from playable.configs.fields import (
    CONTENT,
    UNKNOWN,
    Field,
    Pairs,
    check_depth,
    place,
    scalar,
    too_deep,
    unreadable,
    walk,
    without_strings,
)

LONGEST_STATEMENT = 400  # operators; a longer chain could overflow the parser's stack
LONGEST_VALUE = 5000  # characters
OPERATORS = re.compile(
    r"[-+*/%@&|^~.<>]|[)\]]\s*[(\[]|\b(?:not|if|elif|lambda|await)\b|\n(?=[a-zA-Z])(?!el)|,"
)


def check_chains(text: str) -> None:
    count = 0
    for found in OPERATORS.finditer(without_strings(text)):
        count = 0 if found[0] in ",\n" else count + 1
        if count > LONGEST_STATEMENT:
            raise too_deep(*place(text, found.start()))


def parse(text: str) -> ast.Module:
    check_depth(text)
    check_chains(text)
    code = textwrap.dedent(re.sub(r"(?m)^(>>>|\.\.\.) |, ?\.\.\.(?= ?[,)}])", "", text))
    errors = []
    # Bare arguments, copied from the middle of a call, are not a program until they are wrapped.
    for attempt in (code, f"call({code}\n)"):
        try:
            with warnings.catch_warnings(action="ignore"):  # they would quote the text
                return ast.parse(attempt)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            errors.append((getattr(error, "lineno", 1) or 1, getattr(error, "offset", 1) or 1))
    raise unreadable("Python", *errors[0], "Look for a missing comma, quote or bracket.")


def name_of(node: ast.AST | None) -> str:
    if isinstance(node, ast.Subscript):
        return name_of(node.slice)
    if isinstance(node, ast.Constant):
        return node.value if isinstance(node.value, str) else ""
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def value_of(node: ast.AST, known: dict[str, Any]) -> Any:
    if isinstance(node, ast.Name):
        return (
            scalar(node.id) if node.id in ("true", "false", "null") else known.get(node.id, UNKNOWN)
        )
    try:
        value = ast.literal_eval(node)
        return value if len(repr(value)) < LONGEST_VALUE else UNKNOWN
    except (ValueError, TypeError, OverflowError, RecursionError):
        return UNKNOWN


def fields_in(tree: ast.Module) -> Iterator[Field]:
    known: dict[str, Any] = {}
    pending: list[tuple[str, ast.AST, str]] = [("", tree, "")]  # name, node, what it is inside
    while pending:
        name, node, inside = pending.pop()
        if name:
            yield Field(name, value_of(node, known), inside)
        if name in CONTENT:
            continue
        children = [("", child, name or inside) for child in ast.iter_child_nodes(node)]
        if isinstance(node, ast.Call):
            call = name or name_of(node.func)
            children = [("", child, call) for child in (node.func, *node.args)]
            children += [(each.arg or "", each.value, call) for each in node.keywords]
        elif isinstance(node, ast.Dict):
            pairs = zip(node.keys, node.values, strict=True)
            children = [(name_of(key), value, name) for key, value in pairs]
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            target = name_of(node.targets[0] if isinstance(node, ast.Assign) else node.target)
            known[target] = value_of(node.value, known)
            children = [(target, node.value, "=")]
        elif isinstance(node, ast.Constant) and name in ("data", "body", "payload"):
            with suppress(ValueError, TypeError, RecursionError):  # a JSON body in a string
                check_depth(body := str(node.value))
                yield from walk(json.loads(body, object_pairs_hook=Pairs, parse_int=scalar))
        pending += reversed(children)


def read_python(text: str) -> list[Field]:
    fields = list(fields_in(parse(text)))
    # A variable is a setting only when the code passes nothing of that name to anything.
    passed = {field.name.lower() for field in fields if field.inside != "="}
    variables = [f for f in fields if f.inside == "=" and f.name.lower() not in passed]
    lowered = [field._replace(name=field.name.lower()) for field in variables]
    return lowered + [field for field in fields if field.inside != "="]
