"""The same numbers in two engines: where their texts part, and which difference is to blame."""

from dataclasses import fields, replace
from itertools import combinations

from playable.engine.profiles import PROFILES
from playable.engine.recipe import Recipe
from playable.engine.run import Run
from playable.lessons.kit import figures
from playable.lessons.kit.controls import SEED, Control
from playable.lessons.kit.episode import LENGTH
from playable.lessons.kit.knobs import engine_settings
from playable.lessons.kit.lesson import State, View, Writing
from playable.lessons.kit.rules import LONG_PROMPT, NAMES, first_difference, follow, table
from playable.lessons.kit.wording import listed, quoted
from playable.text.story import shipped

ENGINES = {name: name for name in PROFILES}
ENGINE_CONTROLS = [
    Control("left", "First engine", "menu", "llama.cpp", options=ENGINES),
    Control("right", "Second engine", "menu", "vllm", options=ENGINES),
    Control("both_repetition", "Shared repetition", "slider", 1.1, 1, 2, 0.01),
    Control("both_frequency", "Shared frequency", "slider", 0.3, 0, 2, 0.01),
    Control(
        "both_temperature", "Shared temperature", "slider", 0.0, 0, 2, 0.05, hint="0 is greedy"
    ),
    Control("both_seed", "Shared seed", "number", 0, 0, SEED.high),
]


def causes(run: Run, ours: Recipe, theirs: Recipe, index: int, wanted: int) -> list[str]:
    """The fewest of their settings that would make our run pick their token at this step."""
    history, logits = run.history(index), run.logits(index)
    # A stage that one engine lacks is off there, so both can share one list of stages.
    ours = replace(ours, order=(*(n for n in theirs.order if n not in ours.order), *ours.order))
    theirs = replace(
        theirs, order=(*(n for n in ours.order if n not in theirs.order), *theirs.order)
    )
    names = [field.name for field in fields(Recipe)]
    differing = [name for name in names if getattr(ours, name) != getattr(theirs, name)]
    for count in range(1, len(differing)):
        for swapped in combinations(differing, count):
            sampler = replace(ours, **{name: getattr(theirs, name) for name in swapped}).sampler()
            scores = sampler.edit(logits, history, len(run.prompt))
            if sampler.pick(scores, run.steps[index].roll) == wanted:
                return list(swapped)
    return differing


def recipe_in(state: State, side: str) -> Recipe:
    """The same numbers, given to an engine under its own names where it has them."""
    engine = PROFILES[getattr(state, side)]
    knobs = {
        name: getattr(state, f"both_{name}") for name in ("repetition", "frequency", "temperature")
    }
    return engine.recipe(engine_settings(engine, knobs))


def in_engine(state: State, side: str) -> Writing:
    return follow(
        shipped("lighthouse"), recipe_in(state, side), LONG_PROMPT, LENGTH, state.both_seed
    )


def described(recipe: Recipe, name: str) -> str:
    value = getattr(recipe, name)
    if name == "order":
        return (
            " → ".join(stage.name.replace("_", "-") for stage in recipe.sampler().stages) or "none"
        )
    if name == "promptless":
        return f"not for {listed(value)}" if value else "yes"
    if name == "window":
        return "none" if value is None else str(value)
    if isinstance(value, bool):
        return "kept" if value else "dropped"
    return f"{value:g}" if value != getattr(Recipe, name) else "off"


def two_engines(state: State) -> View:
    sides = ("left", "right")
    left, right = writings = [in_engine(state, side).finish() for side in sides]
    recipes = [recipe_in(state, side) for side in sides]
    index = first_difference(left.run.tokens, right.run.tokens)
    text, found = f"With these numbers, the two agree on all {LENGTH} tokens.", []
    if index is not None:
        found = causes(left.run, recipes[0], recipes[1], index, right.run.tokens[index])
        ours, theirs = (quoted(words.word(run.tokens[index])) for run, words in writings)
        because = listed([NAMES[name] for name in found])
        text = f"They part at token {index + 1}: {ours} against {theirs}. The cause is {because}."
    shown = dict.fromkeys([*found, "promptless", "window", "order"])
    rows = [
        [{"text": NAMES[name], "tone": "forced" if name in found else "plain"}]
        + [described(recipe, name) for recipe in recipes]
        for name in shown
    ]
    view = {
        "parting": figures.caption(text),
        "differences": table("", ["What differs", state.left, state.right], rows, wordy=True),
    }
    for side, writing in zip(sides, writings, strict=True):
        engine = PROFILES[getattr(state, side)]
        note = f"{engine.name} {engine.version}: {engine.checked}."
        view[side] = figures.passage(writing, side) | {"differs": index, "note": note}
    return view
