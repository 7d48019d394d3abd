"""A recipe as one engine's own settings, and what that engine cannot express."""

import json
import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from playable.engine.recipe import FILTERS, PENALTIES, REAL_PENALTIES, SUBTRACT, Recipe
from playable.engine.settings import Profile

# Pairs of stages whose order changes the result.
ORDER_MATTERS = [
    *product(["repetition"], SUBTRACT),
    *product(["temperature"], ["top_p", "min_p"]),
    *product(["top_p"], ["top_k", "min_p"]),
    *product(PENALTIES, FILTERS),
]
NAMES = {"ngram": "n-gram ban", "dry": "DRY", "top_k": "top-k", "top_p": "top-p", "min_p": "min-p"}


class Translation(NamedTuple):
    settings: dict[str, Any]
    lost: list[str]


def named(knob: str) -> str:
    return NAMES.get(knob, knob if knob == "temperature" else f"{knob} penalty")


def translate(recipe: Recipe, engine: Profile) -> Translation:
    """Only what differs from the engine's defaults is written out."""
    if recipe.penalty != 1:  # the episodes' rule is a frequency penalty
        recipe = replace(
            recipe, penalty=1.0, frequency=round(recipe.frequency + math.log(recipe.penalty), 4)
        )
    on = {stage.name for stage in recipe.sampler().stages}
    greedy, settings, lost = recipe.sampler().greedy, {}, []
    relevant = {"sample", "beams", "temperature", *on, *(() if greedy else FILTERS)}
    relevant |= {"window"} if on & set(REAL_PENALTIES) else set()
    relevant |= {"dry_base", "dry_allowed", "dry_window"} if "dry" in on else set()
    if greedy and engine.setting_for("sample"):
        relevant.remove("temperature")
    for setting in (each for each in engine.settings if each.knob in relevant):
        value = not greedy if setting.knob == "sample" else getattr(recipe, setting.knob)
        if setting.knob in (*FILTERS, "temperature") and not recipe.is_on(setting.knob):
            value = getattr(Recipe, setting.knob)
        if value is None or (setting.knob == "top_k" and not value and setting.never_zero):
            value = -1
        if not setting.accepts(value):
            lost.append(f"{setting.name} cannot be {value:g}: it must be {setting.legal}.")
        elif value != setting.default:
            settings[setting.name] = type(setting.default)(value)
    return Translation(settings, [*lost, *differences(recipe, engine.recipe(settings), engine, on)])


def differences(ours: Recipe, theirs: Recipe, engine: Profile, on: set[str]) -> Iterator[str]:
    kept = [name for name in ours.order if name in on and engine.setting_for(name)]
    for name in (name for name in ours.order if name in on and name not in kept):
        yield f"It has no {named(name)}."
    if ours.window != theirs.window and set(REAL_PENALTIES) & set(kept):
        yield "It has no window: its penalties count the whole text."
    for name in kept:
        if name in PENALTIES and (name in ours.promptless) != (name in theirs.promptless):
            verb = "leaves out" if name in theirs.promptless else "counts"
            yield f"Its {named(name)} {verb} the prompt."
    for first, second in ORDER_MATTERS:
        if first in kept and second in kept:
            ours_first, theirs_first = (
                r.order.index(first) < r.order.index(second) for r in (ours, theirs)
            )
            if ours_first != theirs_first:
                when = "before" if theirs_first else "after"
                yield f"It applies {named(first)} {when} {named(second)}."
    if "dry" in kept:
        yield "It uses its own default DRY breakers."
    if ours.exempt and on & set(PENALTIES):
        yield "It cannot exempt tokens."
    if ours.beams != theirs.beams:
        yield "Beam search does not carry over."


def snippet(engine: Profile, settings: dict[str, Any]) -> str:
    """Names and numbers only: no text of the visitor's ever goes into code."""
    arguments = "".join(f"    {name}={value!r},\n" for name, value in settings.items())
    if engine.name == "transformers":
        return f"model.generate(\n    **inputs,\n{arguments})"
    if engine.name == "vllm":
        return f"SamplingParams(\n{arguments})"
    if engine.name == "ollama":
        return "\n".join(["FROM your-model", *(f"PARAMETER {n} {v}" for n, v in settings.items())])
    return json.dumps(
        {"sampling_params": settings} if engine.name == "sglang" else settings, indent=2
    )
