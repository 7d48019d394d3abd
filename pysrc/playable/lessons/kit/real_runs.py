"""Where the real-model page gets its runs: from the loaded model, or else from a recording."""

import json
from collections.abc import Iterator
from dataclasses import astuple, replace
from typing import NoReturn

from playable.engine.recipe import PENALTIES, Recipe
from playable.engine.run import Run
from playable.engine.sampler import Sampler
from playable.engine.transformer import MOST_TOKENS
from playable.errors import blame
from playable.lessons.kit.knobs import recipe_of
from playable.lessons.kit.lesson import State, Writing
from playable.models.loading import RealModel
from playable.models.recordings import RecordedModel, Recording, recorded_models
from playable.models.session import SESSION

NAMES = ("plain", "run")  # without the penalties, and with them


def live_model(state: State) -> RealModel | None:
    return SESSION.model if SESSION.model and SESSION.model.name == state.model else None


def source(state: State) -> RealModel | RecordedModel | None:
    return live_model(state) or recorded_models().get(state.model)


def recipe_for(state: State, name: str, model: RealModel | RecordedModel) -> Recipe:
    recipe = recipe_of(
        state, lambda: model.vocabulary.words, model.ends if state.exempt_end else ()
    )
    return replace(
        recipe, order=tuple(n for n in recipe.order if name == "run" or n not in PENALTIES)
    )


def run_key(state: State, sampler: Sampler, recipe: Recipe) -> str:
    """Equal for any two states that must give the same run."""
    stages = [[s.name, float(s.strength), s.scope and astuple(s.scope)] for s in sampler.stages]
    details = [] if sampler.greedy and not recipe.is_on("dry") else [state.seed, repr(recipe)]
    return json.dumps([state.prompt, state.length, stages, *details])


def prepare(state: State) -> Iterator[int]:
    """Read the prompt, if there is a model to read it. Yields how many tokens are done."""
    if model := live_model(state):
        with blame("prompt"):
            ids = model.prompt_ids(state.prompt)
        yield from model.read_prompt(ids)


def find_run(state: State, name: str) -> Writing | None:
    """The run for this state, which may not be written yet."""
    if not (model := source(state)):
        return None
    recipe = recipe_for(state, name, model)
    sampler = recipe.sampler()
    key = run_key(state, sampler, recipe)
    if isinstance(model, RecordedModel):
        if not (line := model.runs.get(key)):
            return None
        played = Recording(no_model, line["prompt"], sampler, state.length, recorded=line["steps"])
        return Writing(played.finish(), model.vocabulary)
    if name not in SESSION.runs or SESSION.runs[name][0] != key:
        for _ in prepare(state):
            pass
        ids, cache = model.primed
        length, ends = min(state.length, MOST_TOKENS - len(ids)), model.ends
        run = Run(
            model.transformer, ids, sampler, length, state.seed, lambda ids: ids[-1] in ends, cache
        )
        SESSION.runs[name] = key, run
    return Writing(SESSION.runs[name][1], model.vocabulary)


def no_model(*_: object) -> NoReturn:
    raise TypeError("A recording has no model to ask.")
