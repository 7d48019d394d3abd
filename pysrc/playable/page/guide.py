"""What surrounds each episode's toy: a bet, a challenge, and the moments for presenting.

The engine decides which bet wins, when the toy has settled it,
and whether a challenge is met.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Literal, NamedTuple, TypedDict

from playable.page.controls import STORY, Values
from playable.page.lesson import Lesson, Part, State, View


class Bet(TypedDict):
    question: str
    options: Mapping[str, str]  # each answer's id, which is what gets stored, and its label
    how: str  # what to do with the toy to find out
    right: str
    why: str


class Settled(TypedDict):
    """A view has this figure when the bet's answer is on the screen."""

    kind: Literal["settled"]


def settling(is_settled: bool) -> View:
    return {"settled": Settled(kind="settled")} if is_settled else {}


class Moment(TypedDict):
    number: int  # what links call it, wherever it stands in the order
    say: str  # if empty, the page's takeaway
    set: Values
    asks: bool  # the class answers first, so the toy's caption is hidden
    toy: str  # if empty, the page's main one


def ask(number: int, say: str, values: Values, toy: str = "") -> Moment:
    return Moment(number=number, say=say, set=values, asks=True, toy=toy)


def tell(number: int, say: str, values: Values, toy: str = "") -> Moment:
    return Moment(number=number, say=say, set=values, asks=False, toy=toy)


class Verdict(TypedDict):
    kind: Literal["verdict"]
    solved: bool
    feedback: str


def verdict(solved: bool, *sentences: str) -> Verdict:
    return Verdict(kind="verdict", solved=solved, feedback=" ".join(sentences))


class Quiz(TypedDict):
    kind: Literal["quiz"]
    bet: Bet
    challenge: str


class Script(TypedDict):
    kind: Literal["script"]
    moments: list[Moment]


def sources_of(lesson: Lesson) -> list[str]:
    """The controls that say which text its main result is written from."""
    needs = lesson.needs(lesson.parts[0])
    return [each.name for each in lesson.controls if each.is_source and each.name in needs]


def with_moments(lesson: Lesson, moments: Callable[[State], list[Moment]]) -> Lesson:
    """On another story the moments are worked out for it, and they leave its words to it."""
    sources = sources_of(lesson)

    def script(state: State) -> View:
        own: Values = {}
        if sources and state.story != STORY.default:
            own = {"story": state.story} | {c.name: "" for c in lesson.controls if c.kind == "text"}
        found = [
            Moment(**{**each, "set": {**own, **each["set"]}}) for each in moments(state.but(**own))
        ]
        return {"script": Script(kind="script", moments=found)}

    def prepared() -> dict[int, Values]:
        return {each["number"]: each["set"] for each in moments(lesson.state())}

    return replace(lesson, parts=[*lesson.parts, Part(script, sources)], moments=prepared)


class Guide(NamedTuple):
    quiz: Callable[[State], Quiz]  # from the state at which the toy begins
    judge: Callable[[State], Verdict]
    moments: Callable[[State], list[Moment]]

    def around(self, lesson: Lesson) -> Lesson:
        sources = sources_of(lesson)

        def quiz(state: State) -> View:
            if sources and state.story != STORY.default:
                return {}  # the questions are about the site's own story
            return {"quiz": self.quiz(lesson.state(**lesson.start()))}

        def judge(state: State) -> View:
            return {"verdict": self.judge(state)}

        parts = [*lesson.parts, Part(quiz, sources)]
        return with_moments(replace(lesson, parts=parts, on_request=[Part(judge)]), self.moments)
