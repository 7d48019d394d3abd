"""`check`: what an engine does with a config."""

import json
from argparse import Namespace

from playable.commands.files import read_text
from playable.configs.checker import Report
from playable.configs.parsing import MOST_BYTES
from playable.engine.profiles import profile
from playable.lessons.check.evidence import EVIDENCE


def check(options: Namespace) -> int:
    text = read_text(options.file, MOST_BYTES, "256 KB")
    report = Report(text, profile(options.engine) if options.engine else None)
    print(as_json(report) if options.json else as_text(report))
    return int(any(finding.level == "error" for finding in report.findings))


def as_json(report: Report) -> str:
    findings = [
        {"id": id, "level": level, "field": field, "message": " ".join(said), "page": EVIDENCE[at]}
        for id, level, field, *said, at in report.findings
    ]
    about = {
        "engine": report.engine.name,
        "version": report.engine.version,
        "route": report.route.id,
        "doubt": report.doubt,
        "given": list(report.given),
        "picked": [{"name": n, "value": value, "fate": fate} for n, value, fate in report.picked],
        "others": report.pasted.others,
        "effective": report.effective,
        "findings": findings,
    }
    return json.dumps(about, ensure_ascii=False)


def as_text(report: Report) -> str:
    lines = [f"{report.engine.name}, {report.engine.version} ({report.engine.checked})"]
    if report.doubt or report.guess.is_evident:
        lines.append(report.doubt or f"Read as: {report.route.title}.")
    if report.picked:
        lines += ["", "Picked up:"]
    lines += [f"  {name}: {value} ({fate})" for name, value, fate in report.picked]
    lines += ["", "In force:"]
    for name, value in report.effective.items():
        lines.append(f"  {name} = {json.dumps(value, ensure_ascii=False)} ({report.origin(name)})")
    lines += ["", "What a token used 1, 5 and 20 times loses from its logit:"]
    lines += [f"  {first}: {'; '.join(costs)}" for first, *costs in report.costs()]
    found = [
        ": ".join(filter(None, (each.level, each.field, f"{each.problem} {each.fix}")))
        + f" See {EVIDENCE[each.topic]}"
        for each in report.findings
    ]
    lines += ["", *(found or ["Nothing to report."])]
    if repaired := report.repaired():
        code, route = repaired
        lines += ["", f"With the names and places put right, in {route.title}:", code]
    return "\n".join(lines)
