"""Episode 2: a penalty on used words gets the run out of its ring."""

import math
from collections.abc import Iterator
from itertools import groupby

from playable.engine.loops import find_loop
from playable.engine.run import Run
from playable.lessons.guides.penalty_slider import GUIDE
from playable.lessons.kit import figures
from playable.lessons.kit.controls import OPENING, STORY, penalty_slider
from playable.lessons.kit.episode import (
    TOUR,
    distinct_words,
    greedy,
    loop_meters,
    loop_verdict,
    openings,
)
from playable.lessons.kit.lesson import Lesson, Part, State, View, Writing
from playable.lessons.kit.railmap import RailMap, rails_of
from playable.lessons.kit.wording import counted, quoted

PENALTY = penalty_slider(1.0)


def write(state: State) -> Writing:
    return greedy(state, state.penalty)


def tracks(state: State) -> View:
    return {"map": rails_of(state).figure()}


def result(state: State) -> View:
    writing, rails = write(state).finish(), rails_of(state)
    run, route = writing.run, rails.route(writing.run)
    brief = f"{loop_verdict(writing)}, {distinct_words(writing)} different words"
    leaves = route["forced"][0] if route["forced"] else None
    labels = {"headline": "On the ring", "subline": "and staying", "closed": True}
    if leaves:
        labels |= {"headline": f"Step {leaves}", "subline": "leaves the ring"}
    elif rails.closes > len(run.tokens):
        labels = {"headline": "On its way", "subline": "to the ring", "closed": False}
    return {
        "run": figures.passage(writing),
        "meters": loop_meters(writing),
        "caption": figures.caption(escape(run, rails, leaves, state.penalty), brief),
        "map": route | labels,
        "range": {"marker": {"x": state.penalty, "y": distinct_words(writing)}},
        "equal": figures.caption(
            f"Penalty {state.penalty:.2f} here equals frequency_penalty = "
            f"ln({state.penalty:.2f}) = {math.log(state.penalty):.2f}."
        ),
    }


def escape(run: Run, rails: RailMap, leaves: int | None, penalty: float) -> str:
    if penalty == 1:
        return "At 1.00 the penalty is off: this is the run from episode 1. Drag it up."
    if not leaves:
        return f"Used words lose a little, but too little to change any of {len(run.tokens)} picks."
    step = run.steps[leaves - 1]
    loser, winner = (quoted(rails.story.word(token)) for token in (step.unpenalised, step.token))
    laps = max(leaves - 1 - rails.joins, 0) // len(rails.ring)
    when = f"after {counted(laps, 'full lap')}" if laps else "before one full lap"
    return f"At step {leaves}, {when}, {loser} has paid so much that {winner} wins."


def whole_range(state: State) -> Iterator[View]:
    """Every position of the slider: does it loop, and how many words does it use?"""
    penalties, loops, variety = PENALTY.grid(PENALTY.step), {}, {}
    for penalty in penalties:
        writing = greedy(state, penalty).finish()
        loops[penalty] = bool(find_loop(writing.run.tokens))
        variety[penalty] = distinct_words(writing)
        yield {}
    stretches = [list(group) for looping, group in groupby(penalties, loops.get) if looping]
    yield {
        "range": figures.chart(
            "The whole range",
            figures.PENALTY_AXIS,
            figures.axis("Different words", [0, max(1, *variety.values())]),
            figures.series("different words", variety.items()),
            bands={"name": "loops", "spans": [[each[0], each[-1]] for each in stretches]},
        )
    }


TOY = Lesson(
    controls=[PENALTY, OPENING, STORY],
    parts=[
        TOUR,
        Part(tracks, ["opening", "story"]),
        Part(result),
        Part(openings, ["story"]),
        Part(whole_range, ["opening", "story"], background=True),
    ],
    main="penalty",
    runs={"run": write},
)
LESSON = GUIDE.around(TOY)
