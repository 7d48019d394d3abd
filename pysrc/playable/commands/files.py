"""`tokens` and `check`: the commands that read a user's file."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from playable.configs import parsing
from playable.configs.checker import Report
from playable.engine.profiles import profile
from playable.errors import BadInput
from playable.text import encodings
from playable.text.reading import MOST_FILE, Reading
from playable.text.story import Story


def read_bytes(path: Path, most: int) -> bytes:
    """One byte more than the limit is enough to refuse a file. A path of - is standard input."""
    if path == Path("-"):
        return sys.stdin.buffer.read(most + 1)
    with path.open("rb") as file:
        return file.read(most + 1)


def read_story(path: Path, options: Namespace) -> Story:
    reading = Reading(read_bytes(path, MOST_FILE), options.lines, options.encoding).finish()
    story = reading.story()
    if reading.rivals and not options.encoding:
        others = ", ".join([name for name in reading.rivals if name != reading.encoding][:3])
        print(
            f"{reading.notes[0]} If it looks wrong, try --encoding with {others}.", file=sys.stderr
        )
    elif damage := [note for note in reading.notes if "damaged" in note]:
        print(*damage, file=sys.stderr)
    return story


def tokens(options: Namespace) -> None:
    story = read_story(options.file, options)
    print(json.dumps([story.words[token] for token in story.tokens.tolist()], ensure_ascii=False))


def check(options: Namespace) -> int:
    data = read_bytes(options.file, 4 * parsing.MOST_BYTES)
    if len(data) > 4 * parsing.MOST_BYTES:
        raise BadInput(parsing.TOO_LONG)
    text = encodings.decode(data).text
    report = Report(text, profile(options.engine or parsing.suggest_engine(text)))
    print(as_json(report) if options.json else as_text(report))
    return int(any(finding.level == "error" for finding in report.findings))


def as_json(report: Report) -> str:
    findings = [
        {"level": each.level, "field": each.field, "message": each.message, "page": each.page}
        for each in report.findings
    ]
    about = {
        "engine": report.engine.name,
        "version": report.engine.version,
        "given": list(report.given),
    }
    return json.dumps(
        {**about, "effective": report.effective, "findings": findings}, ensure_ascii=False
    )


def as_text(report: Report) -> str:
    lines = [f"{report.engine.name}, {report.engine.version} ({report.engine.checked})", ""]
    for name, value in report.effective.items():
        lines.append(f"  {name} = {json.dumps(value, ensure_ascii=False)} ({report.origin(name)})")
    lines += ["", "What a token used 1, 5 and 20 times loses from its logit:"]
    lines += [f"  {first}: {'; '.join(costs)}" for first, *costs in report.costs()]
    found = [
        f"{each.level}: {each.field}: {each.message} See {each.page}" for each in report.findings
    ]
    lines += ["", *(found or ["Nothing to report."])]
    if repaired := report.repaired():
        lines += ["", "With the names and places put right:", repaired]
    return "\n".join(lines)
