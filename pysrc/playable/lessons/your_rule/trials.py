"""Three trials for any rule. They are long, because on a short text almost any rule wins."""

from collections.abc import Callable, Generator
from functools import partial
from itertools import pairwise
from typing import NamedTuple, TypeVar

from playable.engine.loops import find_loop
from playable.engine.recipe import Recipe
from playable.page.count import Count
from playable.page.examples import follow
from playable.page.lesson import Writing
from playable.page.lines import FORMAT_NAMES, TEMPERATURE, well_formed, write_lines
from playable.text.formats import FORMATS, Format
from playable.text.story import Story, shipped

LENGTH, OPENINGS = 400, ("the keeper", "fog hides", "when the", "still the")
LONG_FORMATS = {name: each._replace(lines=4 * each.lines) for name, each in FORMATS.items()}
SEEDS = 2

TRIALS = {"loops": "No loops", "grammar": "Grammar", "formats": "Formats"}
TO_WIN = {"loops": 100, "grammar": 95, "formats": 90}  # per cent


class Score(NamedTuple):
    per_cent: int
    says: str
    worst: Writing  # the text behind it
    form: Format | None = None


Scores = dict[str, Score]
RecipeFor = Callable[[Story], Recipe]  # each format has a story, and so words, of its own
Result = TypeVar("Result")


def is_free(writing: Writing) -> bool:
    count = Count(writing)
    return not (writing.run.stuck or count.fate == "loops" or find_loop(count.text))


def known_pairs(writing: Writing) -> int:
    """How many of its new tokens follow the one before as they somewhere do in the story."""
    story = set(pairwise(shipped("lighthouse").tokens.tolist()))
    return sum(pair in story for pair in pairwise([writing.run.prompt[-1], *writing.run.tokens]))


def tally(texts: list[Writing], measure: Callable[[Writing], int]) -> tuple[int, Writing]:
    return sum(map(measure, texts)), min(texts, key=measure)


def hold_trials(recipe_for: RecipeFor) -> Generator[None, None, Scores]:
    """It pauses often, so that a slow rule is not taken for an endless one."""

    def written(writing: Writing) -> Generator[None, None, Writing]:
        yield from (None for i, _ in enumerate(writing.run.write()) if i % 25 == 0)
        return writing

    story, texts, formats = shipped("lighthouse"), [], []
    greedy = recipe_for(story).but(temperature=0)
    for opening in OPENINGS:
        texts.append((yield from written(follow(story, greedy, opening, LENGTH))))
    for name, form in LONG_FORMATS.items():
        sampler, runs = recipe_for(form.story).but(temperature=TEMPERATURE).sampler(), []
        for seed in range(SEEDS):
            runs.append((yield from written(write_lines(form, sampler, seed))))
        good, worst = tally(runs, partial(well_formed, form=form))
        says = f"{FORMAT_NAMES[name]} does worst: {good} of {SEEDS * form.lines} lines are good."
        formats.append(Score(100 * good // (SEEDS * form.lines), says, worst, form))
    (free, looping), (known, odd) = tally(texts, is_free), tally(texts, known_pairs)
    pairs = LENGTH * len(texts)
    return {
        "loops": Score(
            100 * free // len(texts),
            f"{free} of {len(texts)} stories go on to the end with no loop.",
            looping,
        ),
        "grammar": Score(
            100 * known // pairs,
            f"{known:,} of {pairs:,} word pairs also stand in the story that the model read.",
            odd,
        ),
        "formats": min(formats, key=lambda score: score.per_cent),
    }


def at_once(work: Generator[None, None, Result]) -> Result:
    """What some work returns, with no pauses."""
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: Result = done.value
            return result


def wins(scores: Scores) -> bool:
    return all(scores[name].per_cent >= least for name, least in TO_WIN.items())
