"""Home: a loop, and the one slider that breaks it."""

from playable.engine.loops import find_loop
from playable.lessons.kit.controls import OPENING, STORY, penalty_slider
from playable.lessons.kit.episode import distinct_words, greedy, loop_verdict
from playable.lessons.kit.figures import caption, passage
from playable.lessons.kit.lesson import Lesson, Part, State, View, Writing

FEW = 3  # forced words; more than this, and the penalty is doing more than ending the loop


def write(state: State) -> Writing:
    return greedy(state.but(story=STORY.default, opening=OPENING.default), state.penalty)


def result(state: State) -> View:
    writing = write(state).finish()
    brief = f"{loop_verdict(writing)}, with {distinct_words(writing)} different words."
    if find_loop(writing.run.tokens):
        note = caption(f"{brief} Drag the slider to the right.", brief, "repeat")
    elif (forced := sum(step.token != step.unpenalised for step in writing.run.steps)) > FEW:
        note = caption(
            f"{brief} But the penalty forced {forced} tokens. Read it aloud.", brief, "forced"
        )
    else:
        note = caption(f"{brief} A red word led the way out. Now go further.", brief, "after")
    return {"run": passage(writing), "caption": note}


LESSON = Lesson([penalty_slider(1.0)], [Part(result)], "penalty", {"run": write})
