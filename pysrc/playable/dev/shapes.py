"""Writes TypeScript for all that Python sends to a page, so that a renamed field fails `tsc`."""

import dataclasses
import json
import pkgutil
import types
from collections import abc
from importlib import import_module
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from playable import paths
from playable.page.controls import Control

FILE = paths.SITE / "ui/shapes.d.ts"
SENDERS = ("playable.page", "playable.lessons", "playable.browser")
SCALARS = {str: "string", int: "number", float: "number", bool: "boolean", type(None): "null"}


def typescript(hint: Any) -> str:
    origin, inner = get_origin(hint), get_args(hint)
    if origin is Literal:
        return " | ".join(map(json.dumps, inner))
    if origin in (Union, types.UnionType):
        return " | ".join(dict.fromkeys(map(typescript, inner)))
    if origin in (dict, abc.Mapping):
        return f"Record<string, {typescript(inner[1])}>"
    if hasattr(hint, "_fields"):  # a named tuple
        origin, inner = tuple, tuple(get_type_hints(hint).values())
    if origin is tuple and ... not in inner:
        return f"[{', '.join(map(typescript, inner))}]"
    return f"Array<{typescript(inner[0])}>" if origin else SCALARS.get(hint) or hint.__name__


def interface(shape: Any) -> str:
    optional = () if dataclasses.is_dataclass(shape) else shape.__optional_keys__
    fields = (
        f"  {name}{'?' if name in optional else ''}: {typescript(hint)};\n"
        for name, hint in get_type_hints(shape).items()
    )
    return f"export interface {shape.__name__} {{\n{''.join(fields)}}}\n"


def declarations() -> str:
    found = pkgutil.walk_packages([str(paths.PACKAGE)], "playable.")
    modules = [import_module(each.name) for each in found if each.name.startswith(SENDERS)]
    shapes = {each for module in modules for each in vars(module).values() if is_typeddict(each)}
    ordered = sorted(shapes, key=lambda shape: shape.__name__)
    if len({shape.__name__ for shape in shapes}) < len(shapes):
        raise TypeError("Two TypedDicts share a name, and TypeScript would merge them.")
    figures = " | ".join(shape.__name__ for shape in ordered if "kind" in shape.__annotations__)
    interfaces = (interface(each) for each in [Control, *ordered] if each.__annotations__)
    header = "// Written by `python3 build.py test` from the Python. Do not edit.\n"
    return "\n".join([header, *interfaces, f"export type Figure = {figures};\n"])
