"""Episode 4: the penalty cannot tell a loop from grammar, so a harsh one eats the small words."""

from collections.abc import Collection
from itertools import accumulate

from playable.lessons.guides.harsh_penalty import GUIDE
from playable.lessons.kit import figures
from playable.lessons.kit.controls import OPENING, STORY, penalty_slider
from playable.lessons.kit.episode import GENTLE, HARSH, LONG, TOUR, greedy, story_of
from playable.lessons.kit.lesson import Figure, Lesson, Part, State, View, Writing
from playable.lessons.kit.wording import counted, quoted, times
from playable.text.story import Story

EVERY = 4  # tokens between the points of a chart


def write(state: State) -> Writing:
    return greedy(state, state.penalty, LONG)


def watched(story: Story) -> dict[str, tuple[str, Collection[int]]]:
    """The story's commonest word, its other small words, and its hero: a title and ids for each."""
    top, *rest = story.commonest or [0]
    small = [token for token in story.small_words if token != top]
    hero = next((token for token in rest if token not in small), top)
    examples = ", ".join(story.word(token) for token in small[:3])
    return {
        "top": (f"The commonest word: {quoted(story.word(top))}", [top]),
        "small": (f"Other small words: {examples}…" if small else "No other small words", small),
        "hero": (f"The hero: {quoted(story.word(hero))}", [hero]),
    }


def uses(name: str, writing: Writing, words: Collection[int], tone: figures.Tone) -> Figure:
    so_far = [0, *accumulate(int(token in words) for token in writing.run.tokens)]
    return figures.series(name, list(enumerate(so_far))[::EVERY], tone)


def summary(writing: Writing, story: Story) -> str:
    top = (story.commonest or [0])[0]
    late = writing.run.tokens[LONG // 2 :].count(top)
    forced = sum(step.token != step.unpenalised for step in writing.run.steps)
    comes = f"comes {times(late)}" if late else "never comes"
    return (
        f"{counted(forced, 'token')} forced. In the second half, {quoted(story.word(top))} {comes}."
    )


def result(state: State) -> View:
    writing, story = write(state).finish(), story_of(state)
    view = {
        name: {"overlay": [uses(f"yours, {state.penalty:.2f}", writing, words, "after")]}
        for name, (_, words) in watched(story).items()
    }
    note = figures.caption(summary(writing, story))
    return view | {"run": figures.passage(writing), "caption": note}


def gentle_and_harsh(state: State) -> View:
    story, view = story_of(state), {}
    gentle, harsh = (write(state.but(penalty=penalty)).finish() for penalty in (GENTLE, HARSH))
    for name, writing, penalty in (("gentle", gentle, GENTLE), ("harsh", harsh, HARSH)):
        text = figures.passage(writing, name, f"{name.title()}: {penalty:.2f}")
        view[name] = text | {"note": summary(writing, story)}
    for name, (title, words) in watched(story).items():
        rate = float(story.model.shares[list(words)].sum())
        own = [(x, rate * x) for x in range(0, LONG + 1, EVERY)]
        lines = [
            figures.series("the story’s own rate", own, "before"),
            uses("gentle", gentle, words, "plain"),
            uses("harsh", harsh, words, "second"),
        ]
        # Leave room for the dial's own line, which may be a loop full of these words.
        looping = uses("", write(state.but(penalty=1.0)).finish(), words, "after")
        most = max(line["points"][-1][1] for line in [*lines, looping])
        x = figures.axis("Tokens written", range(0, LONG + 1, LONG // 4))
        y = figures.axis("Uses so far", figures.ticks_to(max(most * 1.1, 4)))
        view[name] = figures.chart(title, x, y, *lines)
    return view


TOY = Lesson(
    controls=[penalty_slider(1.5), OPENING, STORY],
    parts=[TOUR, Part(result), Part(gentle_and_harsh, ["opening", "story"])],
    main="penalty",
    runs={
        "run": write,
        "gentle": lambda state: write(state.but(penalty=GENTLE)),
        "harsh": lambda state: write(state.but(penalty=HARSH)),
    },
)
LESSON = GUIDE.around(TOY)
