"""What an opened word shows: its rivals before and after, and the arithmetic of that step."""

import math
from collections.abc import Sequence
from itertools import islice

from playable.engine.decoding import Step
from playable.engine.run import Candidate, Edit
from playable.lessons.kit.figures import bar
from playable.lessons.kit.lesson import Figure, View, Writing
from playable.lessons.kit.wording import factor, number, percent, quoted, times, visible
from playable.text.story import Vocabulary


def inspect(writing: Writing, index: int) -> View:
    run, vocabulary = writing
    steps = list(islice(run.write(), index + 1))
    if index >= len(steps):  # the word belonged to a text that has since been replaced
        return {}
    return {"detail": detail(run.candidates(index), steps[index], vocabulary)}


def detail(
    candidates: Sequence[Candidate], step: Step, vocabulary: Vocabulary, as_logits: bool = False
) -> Figure:
    pick, unpenalised = step.token, step.unpenalised
    by_token = {candidate.token: candidate for candidate in candidates}
    chosen, displaced = (quoted(vocabulary.word(token)) for token in (pick, unpenalised))
    untouched = all(each.before == each.after for each in candidates)
    if pick != unpenalised:
        verdict = f"The penalty forced {chosen}. Without it, this step picks {displaced}."
    elif untouched:
        verdict = (
            f"This step picks {chosen}, which had a chance of {percent(by_token[pick].after)}."
        )
    else:
        verdict = f"This step picks {chosen}, with or without a penalty."
    rows = []
    for each in sorted(candidates, key=lambda each: (-round(each.logit, 9), each.token)):
        row = bar(
            visible(vocabulary.word(each.token)), each.before, each.after, won=each.token == pick
        )
        rows.append(
            row | {"was": number(each.logit), "now": number(each.final)} if as_logits else row
        )
    sums = [
        f"{quoted(vocabulary.word(token))} {arithmetic(by_token[token])}"
        for token in dict.fromkeys((unpenalised, pick))
        if not untouched
    ]
    return {"kind": "detail", "verdict": verdict, "rows": rows, "sums": sums, "logits": as_logits}


def arithmetic(candidate: Candidate) -> str:
    """A candidate's way from the model's score to its final probability."""
    edits, before, after = candidate.edits, percent(candidate.before), percent(candidate.after)
    stages = [edit.stage for edit in edits]
    if stages in (["penalty"], ["penalty", "temperature"]):
        _, penalty, used, _, _ = edits[0]
        heat = edits[1].strength if len(edits) > 1 else 1
        divisor = math.exp(max(min(math.log(penalty) * used / heat, 700), -700))
        by = f"{penalty:.2f}{power(used)}"
        by = by if heat == 1 else f"{factor(divisor)} ({by}, at temperature {heat:g})"
        division = f"{before} ÷ {by} = {percent(candidate.before / divisor)}"
        return f"was used {times(used)}: {division}. Scaled so that all add to 100%: {after}."
    if stages in ([], ["temperature"]):
        return f"pays nothing. Others change, so it goes from {before} to {after}."
    steps = "; ".join(map(describe, edits))
    return f"has logit {number(candidate.logit)}; {steps}. That makes it {after}."


def describe(edit: Edit) -> str:
    stage, strength, used, before, after = edit
    if after == float("-inf"):
        return f"{stage} removes it"
    sums = {
        "penalty": f"− ln({strength:.2f}) × {used}",
        "frequency": f"− {number(strength)} × {used}",
        "repetition": f"{'÷' if before > 0 else '×'} {number(strength)}",
        "temperature": f"÷ {number(strength)}",
    }
    return f"{stage}: {sums.get(stage, f'− {number(before - after)}')} = {number(after)}"


def power(exponent: int) -> str:
    raised = str(exponent).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return "" if exponent == 1 else raised
