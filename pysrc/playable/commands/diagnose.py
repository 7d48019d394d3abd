"""`diagnose`: what is wrong with a model's reply, and what to try."""

import json
import textwrap
from argparse import Namespace
from pathlib import Path

from playable import symptoms
from playable.commands.files import read_text
from playable.configs import parsing
from playable.diagnosis import diagnose as diagnose_case
from playable.diagnosis.case import Case
from playable.engine.profiles import profile
from playable.errors import BadInput
from playable.lessons.check.evidence import EVIDENCE


def diagnose(options: Namespace) -> None:
    if options.file == options.config == Path("-"):
        raise BadInput("Only one of the two can come from standard input. Give the other a file.")
    engine = profile(options.engine) if options.engine else None
    reply = read_text(options.file, symptoms.MOST_BYTES, "1 MB")
    config = read_text(options.config, parsing.MOST_BYTES, "256 KB") if options.config else None
    case = Case(reply, symptoms.examine(reply), config, engine)
    (cause, remedies), symptom, lap, doubt = diagnose_case(case), case.symptom, case.lap, case.doubt
    if options.json:
        advice = [
            {"try": what, "price": price, "page": EVIDENCE[topic], "code": code, "where": route}
            for what, price, topic, code, route in remedies
        ]
        found = {**symptom._asdict(), "cause": cause, "lap": lap, "doubt": doubt, "advice": advice}
        print(json.dumps(found | {"engine": case.engine and case.engine.name}, ensure_ascii=False))
        return
    seen = "" if symptom.kind == "none" else f"{symptom.says} {lap}".strip()
    lines = [*filter(None, (cause, seen, doubt))]
    for number, (what, price, topic, code, route) in enumerate(remedies, 1):
        lines += ["", f"Try {number}: {what}"]
        if code:
            lines += [f"  In {route}:", textwrap.indent(code, "    ")]
        lines.append(f"  Price: {price} See {EVIDENCE[topic]}")
    if any(each.code for each in remedies):
        lines += ["", "Try one at a time. Keep your other settings, such as the length limit."]
    elif remedies and not case.engine:
        lines += ["", "Add --engine NAME to get lines that are ready to paste."]
    print(*lines, sep="\n")
