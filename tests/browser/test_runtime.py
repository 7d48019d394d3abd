"""The trimmed runtime gives the answers that CPython gives."""

import json

from helpers import HERE, lines_of


def test_the_recorded_engines_agree_with_ours_in_the_browser(tab):
    tab.open("phrases.html").page.workers[0].evaluate("installPack('phrases')")
    tab.python("import json\n" + (HERE / "oracle_checks.py").read_text("utf-8"))
    for kind in ("steps", "beams"):
        cases = json.dumps(lines_of(f"oracles/{kind}.jsonl"))
        assert tab.python(f"json.dumps(wrong_{kind}(json.loads({cases!r})))") == "[]"
