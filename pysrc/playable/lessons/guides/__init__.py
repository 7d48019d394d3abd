"""What surrounds each episode's toy: a guess, a challenge, and the moments for presenting.

The engine decides which guess is right and whether a challenge is met.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from playable.lessons.kit.controls import STORY, Value
from playable.lessons.kit.lesson import Lesson, Part, State, View

Values = Mapping[str, Value]


class Guess(NamedTuple):
    question: str
    options: Mapping[str, bool]  # each answer, and whether it is right
    why: str
    proof: Values  # the controls that show it


class Verdict(NamedTuple):
    solved: bool
    feedback: str


class Guide(NamedTuple):
    guess: Callable[[Lesson], Guess]
    challenge: str
    judge: Callable[[State], Verdict]
    moments: Mapping[str, Values]  # what the presenter says, and the controls for it

    def around(self, lesson: Lesson) -> Lesson:
        # The last moment stays as it is, with no line of its own: the page's takeaway goes there.
        prepared = {**self.moments, "": list(self.moments.values())[-1]}

        def guide(state: State) -> View:
            if getattr(state, "story", STORY.default) != STORY.default:
                return {"guide": {}}  # the questions are about the lighthouse
            moments = [{"say": say, "set": dict(values)} for say, values in prepared.items()]
            guess = self.guess(lesson)
            asked = guess._asdict() | {"options": list(map(list, guess.options.items()))}
            return {"guide": {"guess": asked, "challenge": self.challenge, "moments": moments}}

        def judge(state: State) -> View:
            return {"verdict": self.judge(state)._asdict()}

        needs = [control.name for control in lesson.controls if control.name == "story"]
        return replace(
            lesson,
            parts=[*lesson.parts, Part(guide, needs)],
            on_request=[Part(judge)],
            moments=list(prepared.values()),
        )
