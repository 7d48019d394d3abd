"""From a symptom and a config to the likeliest cause, and at most three things to try."""

from playable.diagnosis.case import Case, Remedy
from playable.diagnosis.causes import CAUSES
from playable.diagnosis.remedies import REMEDIES, for_noise

MOST_REMEDIES = 3


def diagnose(case: Case) -> tuple[str, list[Remedy]]:
    kind = case.symptom.kind
    if kind == "none":
        return case.symptom.says, []
    offered = for_noise(case) if case.symptom.is_noise else REMEDIES[kind](case)
    found: dict[str, Remedy] = {}  # a repair and a later remedy can come to the same lines
    for each in filter(None, offered):
        found.setdefault(each.code or each.what, each)
    return CAUSES[kind](case), [*found.values()][:MOST_REMEDIES]
