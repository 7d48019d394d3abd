"""The diagnosis as figures: the cause, what to try, and the trouble marked in the reply."""

from typing import Literal, TypedDict

from playable.configs.findings import Finding
from playable.diagnosis import diagnose
from playable.diagnosis.case import Case, Remedy
from playable.lessons.check.evidence import EVIDENCE
from playable.symptoms import Symptom

BEFORE, MOST_SHOWN = 200, 2500  # characters


class Marked(TypedDict):
    says: str
    laps: int
    is_loop: bool
    pieces: list[tuple[str, bool]]  # each with whether it is trouble


class Diagnosed(TypedDict):
    kind: Literal["diagnosed"]
    cause: str
    question: str  # what we need to know to say more
    reply: Marked | None
    advice: list[Remedy]
    findings: list[Finding]
    pages: dict[str, str]  # the link for each topic


def marked(reply: str, symptom: Symptom, lap: str) -> Marked:
    """A long reply is shown from a little before its trouble."""
    at = first = max(symptom.spans[0][0] - BEFORE, 0) if symptom.spans else 0
    last, pieces = first + MOST_SHOWN, [("… ", False)] * bool(first)
    for start, end in (span for span in symptom.spans if span[0] < last):
        pieces += [(reply[at:start], False), (reply[start : min(end, last)] or " ", True)]
        at = end
    pieces.append((reply[at:last] + " …" * (len(reply) > last), False))
    is_meant = symptom.kind == "none"  # then the heading has said it
    return Marked(
        says="" if is_meant else f"{symptom.says} {lap}".strip(),
        laps=symptom.laps,
        is_loop=is_meant or symptom.kind == "loop",
        pieces=[each for each in pieces if each[0]],
    )


def verdict(case: Case) -> Diagnosed:
    (cause, remedies), question = diagnose(case), case.doubt
    if remedies and not (case.engine or question):
        question = "Paste your settings, or pick your engine, to get lines that are ready to paste."
    return Diagnosed(
        kind="diagnosed",
        cause=cause,
        question=question,
        reply=marked(case.reply, case.symptom, case.lap) if case.symptom.spans else None,
        advice=remedies,
        findings=case.findings,
        pages=EVIDENCE,
    )
