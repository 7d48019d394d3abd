"""Runs inside Pyodide. It imports the lessons, and writes out each module that they loaded.

Compiling here saves the visitor most of the start-up time, and leaving out the rest saves bytes.
"""

import json
import marshal
import sys
import traceback
from importlib import import_module, util
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any

WORK = Path("/work")
UNCHECKED_HEADER = util.MAGIC_NUMBER + bytes([1, 0, 0, 0]) + bytes(8)


def exercise(name: str) -> None:
    """Import a module and use it a little, since some imports happen only on first use."""
    module = import_module(name)
    if lesson := getattr(module, "LESSON", None):
        for part in lesson.parts:
            list(islice(part.slices(lesson.state()), 3))


def load_lazy_imports() -> None:
    """A module that imports something only on demand lists it in LAZY_IMPORTS."""
    for module in list(sys.modules.values()):
        if module.__name__.startswith("playable."):
            for name in getattr(module, "LAZY_IMPORTS", ()):
                import_module(name)


def save(module: ModuleType, folder: Path) -> None:
    spec: Any = getattr(module, "__spec__", None)
    if not spec or not spec.has_location:
        return
    parts = spec.name.split(".") + ["__init__"] * (spec.submodule_search_locations is not None)
    target = folder.joinpath(*parts)
    target.parent.mkdir(parents=True, exist_ok=True)
    origin = Path(spec.origin)
    if origin.suffix == ".so":
        target.with_name(origin.name).write_bytes(origin.read_bytes())
        return
    for path in getattr(module, "DATA_FILES", ()):
        target.with_name(path.name).write_bytes(path.read_bytes())
    source = spec.loader.get_data(spec.origin)
    code = compile(source, "/".join(parts) + ".py", "exec", dont_inherit=True, optimize=2)
    target.with_suffix(".pyc").write_bytes(UNCHECKED_HEADER + marshal.dumps(code))


def main() -> None:
    sys.path[:0] = [str(WORK / "in"), "/numpy"]
    try:
        json.missing  # type: ignore[attr-defined]  # noqa: B018
    except AttributeError:
        traceback.format_exc()  # reporting an error has imports of its own
    core: set[str] = set()
    for pack, modules in json.loads((WORK / "plan.json").read_text()).items():
        for name in modules:
            exercise(name)
        load_lazy_imports()
        added = sorted(set(sys.modules) - core)
        for name in added:
            save(sys.modules[name], WORK / "out" / pack)
        core = core or set(added)
        for name in set(added) - core:
            forget(name)


def forget(name: str) -> None:
    """Unload a module, so that the next pack finds its own need of it."""
    del sys.modules[name]
    parent, _, child = name.rpartition(".")
    if parent in sys.modules:
        vars(sys.modules[parent]).pop(child, None)


main()
