"""From a symptom and a config to the likeliest cause, and at most three things to try."""

from playable.diagnosis import causes, remedies
from playable.diagnosis.case import Case, Remedy

MOST_REMEDIES = 3
BY_SYMPTOM = {
    "loop": (causes.of_a_loop, remedies.for_a_loop),
    "past-the-end": (causes.of_running_on, remedies.for_running_on),
    "word-salad": (causes.of_word_salad, remedies.for_word_salad),
    "broken-json": (causes.of_broken_json, remedies.for_broken_json),
}


def diagnose(case: Case) -> tuple[str, list[Remedy]]:
    if case.symptom.kind == "none":
        return case.symptom.says, []
    cause, cures = BY_SYMPTOM[case.symptom.kind]
    found: dict[str, Remedy] = {}  # a repair and a later remedy can come to the same lines
    for each in filter(None, remedies.for_noise(case) if case.symptom.is_noise else cures(case)):
        found.setdefault(each.code or each.what, each)
    return cause(case), [*found.values()][:MOST_REMEDIES]
