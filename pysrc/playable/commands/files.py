"""`tokens` and `check`: the commands that read a user's file."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from playable.configs import parsing
from playable.configs.checker import Report
from playable.engine.profiles import profile
from playable.errors import BadInput
from playable.lessons.check.evidence import EVIDENCE
from playable.text import encodings
from playable.text.reading import MOST_FILE, Reading
from playable.text.story import Story


def read_bytes(path: Path, most: int) -> bytes:
    """One byte more than the limit is enough to refuse a file. A path of - is standard input."""
    if path == Path("-"):
        return sys.stdin.buffer.read(most + 1)
    with path.open("rb") as file:
        return file.read(most + 1)


def read(path: Path, options: Namespace) -> Reading:
    return Reading(read_bytes(path, MOST_FILE), options.lines, options.encoding, path.name).finish()


def warn(reading: Reading) -> None:
    if warnings := [note for note, is_warning in reading.notes.items() if is_warning]:
        advice = ["If the letters look wrong, use --encoding."] * reading.is_doubtful
        print(*warnings, *advice, file=sys.stderr)


def read_story(path: Path, options: Namespace) -> Story:
    story = (reading := read(path, options)).story()
    warn(reading)
    return story


def tokens(options: Namespace) -> None:
    warn(reading := read(options.file, options))
    fold = str if reading.is_code else str.lower
    print(json.dumps([*map(fold, reading.tokens)], ensure_ascii=False))


def check(options: Namespace) -> int:
    data = read_bytes(options.file, 4 * parsing.MOST_BYTES)
    if len(data) > 4 * parsing.MOST_BYTES:
        raise BadInput(parsing.TOO_LONG)
    text = encodings.decode(data)[0]
    report = Report(text, profile(options.engine) if options.engine else None)
    print(as_json(report) if options.json else as_text(report))
    return int(any(finding.level == "error" for finding in report.findings))


def as_json(report: Report) -> str:
    findings = [
        {
            "id": each.id,
            "level": each.level,
            "field": each.field,
            "message": each.message,
            "page": EVIDENCE[each.topic],
        }
        for each in report.findings
    ]
    about = {
        "engine": report.engine.name,
        "version": report.engine.version,
        "route": report.route.id,
        "doubt": report.doubt,
        "given": list(report.given),
        "picked": [{"name": n, "value": value, "fate": fate} for n, value, fate in report.picked],
        "others": report.pasted.others,
    }
    return json.dumps(
        {**about, "effective": report.effective, "findings": findings}, ensure_ascii=False
    )


def as_text(report: Report) -> str:
    lines = [f"{report.engine.name}, {report.engine.version} ({report.engine.checked})"]
    lines += [f"Read as: {report.route.title}."] * report.guess.is_evident
    lines += [report.doubt] * bool(report.doubt)
    lines += ["", "Picked up:"] * bool(report.picked)
    lines += [f"  {name}: {value} ({fate})" for name, value, fate in report.picked]
    lines += ["", "In force:"]
    for name, value in report.effective.items():
        lines.append(f"  {name} = {json.dumps(value, ensure_ascii=False)} ({report.origin(name)})")
    lines += ["", "What a token used 1, 5 and 20 times loses from its logit:"]
    lines += [f"  {first}: {'; '.join(costs)}" for first, *costs in report.costs()]
    found = [
        ": ".join(filter(None, (each.level, each.field, each.message)))
        + f" See {EVIDENCE[each.topic]}"
        for each in report.findings
    ]
    lines += ["", *(found or ["Nothing to report."])]
    if repaired := report.repaired():
        code, route = repaired
        lines += ["", f"With the names and places put right, in {route.title}:", code]
    return "\n".join(lines)
