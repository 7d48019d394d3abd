"""The licences of everything that is bundled into the site."""

import json
from collections.abc import Sequence
from importlib import metadata

from playable import paths
from playable.builder.runtime import LIBRARIES, NUMPY, numpy_folder
from playable.builder.tools import files_in, node_modules
from playable.models.catalog import CATALOG, HUB

BUILD_ONLY = {
    "@takumi-rs/helpers",
    "@takumi-rs/wasm",
    "esbuild",
    "lightningcss",
    "assemblyscript",
    "ws",
    "@types/emscripten",
    "preact-render-to-string",
}


def notices(models: Sequence[str]) -> bytes:
    sections = {"Repetition Penalty, Playable": (paths.ROOT / "LICENSE").read_text("utf-8")}
    locked = json.loads((paths.ROOT / "package-lock.json").read_text())["packages"]
    packages = sorted(locked[""]["dependencies"].keys() - BUILD_ONLY)
    for name in packages:  # it grows by what each one brings along
        brought = locked[f"node_modules/{name}"].get("dependencies", {}).keys()
        packages += sorted(brought - {*packages, *BUILD_ONLY})
        folder = node_modules() / name
        facts = json.loads((folder / "package.json").read_text("utf-8"))
        texts = [path.read_text("utf-8") for path in sorted(folder.glob("LICEN*"))]
        where = f"Licence and source code: {facts.get('homepage')}\n"
        sections[f"{name} {facts['version']} ({facts['license']})"] = "\n".join(texts) or where
    sections["Python, inside Pyodide (PSF-2.0)"] = (
        "Copyright (c) 2001 Python Software Foundation; All Rights Reserved.\n"
        "Licence: https://docs.python.org/3/license.html\n"
        "This copy of the standard library is compiled, and lacks the modules that the site "
        "does not import.\n"
    )
    for path in files_in(*numpy_folder().glob("unpacked/*.dist-info/licenses")):
        part = path.as_posix().partition(".dist-info/licenses/")[2]
        sections[f"{NUMPY.replace('==', ' ')}: {part}"] = path.read_text("utf-8")
    for library in map(metadata.distribution, LIBRARIES):
        texts = [file.read_text() for file in library.files or () if "LICENSE" in file.name]
        sections[f"{library.name} {library.version}"] = "\n".join(texts)
    for listing in map(CATALOG.__getitem__, models):
        home = f"{HUB}/{listing.maker}/{listing.name}"
        sections[f"{listing.name}, by {listing.maker}"] = f"Unchanged. Licence and source: {home}\n"
    rule = "=" * 78
    return "\n".join(f"{rule}\n{name}\n{rule}\n{text}" for name, text in sections.items()).encode()
