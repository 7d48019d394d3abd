"""Every rule, filter and scope as a control, for the pages on which anything goes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from playable.engine.profiles import PROFILES
from playable.engine.recipe import GREEDY, Recipe
from playable.engine.rules import KNOBS, PENALTIES, Knob
from playable.engine.settings import Profile
from playable.errors import blame
from playable.page.controls import SEED, Control, Value
from playable.page.figures import caption, presets
from playable.page.lesson import State, View
from playable.wording import listed

ANY = "any"  # no engine: every rule is on offer


def slider(knob: Knob) -> Control:
    """It shows only under the engines that have its setting."""
    engines = [each.name for each in PROFILES.values() if each.setting_for(knob.name)]
    default, when = GREEDY.values.get(knob.name, knob.default), ("engine", ANY, *engines)
    return Control(knob.name, knob.label, "slider", default, *knob.span, hint=knob.hint, when=when)


SLIDERS = [slider(knob) for knob in KNOBS.values() if knob.label]
ENGINE = Control(
    "engine", "Engine", "menu", ANY, options={ANY: "None: every rule"} | {n: n for n in PROFILES}
)
COUNT_PROMPT = Control("count_prompt", "Count the prompt", "switch", True, when=("engine", ANY))


def controls(**defaults: Value) -> list[Control]:
    """The shared controls, with a page's own defaults."""
    every = [ENGINE, *SLIDERS, COUNT_PROMPT, SEED]
    return [replace(each, default=defaults.get(each.name, each.default)) for each in every]


def exemption(label: str, name: str) -> Control:
    return Control(name, label, "switch", False, when=("engine", ANY))


def engine_settings(engine: Profile, knobs: dict[str, Any]) -> dict[str, Any]:
    """Our knobs under an engine's own names. Those that it lacks are left out."""
    knobs = knobs | {"sample": knobs["temperature"] > 0}
    if engine.setting_for("sample") and not knobs["sample"]:
        knobs = {name: value for name, value in knobs.items() if name != "temperature"}
    if (top_k := engine.setting_for("top_k")) and top_k.never_zero and knobs.get("top_k") == 0:
        knobs["top_k"] = -1
    return {each.name: knobs[each.knob] for each in engine.settings if each.knob in knobs}


def recipe_of(
    state: State, words: Callable[[], Sequence[str]], exempt: Sequence[int] = ()
) -> Recipe:
    """`words` gives the vocabulary, which is slow to list and which only DRY needs."""
    knobs = {each.name: getattr(state, each.name) for each in SLIDERS}
    vocabulary = words() if state.dry else ()
    if state.engine == ANY:
        breakers = PROFILES["llama.cpp"].recipe({"dry_multiplier": state.dry}, vocabulary)[
            "breakers"
        ]
        promptless = () if state.count_prompt else PENALTIES
        return Recipe(**knobs, promptless=promptless, exempt=tuple(exempt), breakers=breakers)
    engine = PROFILES[state.engine]
    given = engine_settings(engine, knobs)
    for setting in engine.settings:
        with blame(setting.knob):
            engine.check(setting.name, given.get(setting.name, setting.default))
    return engine.recipe(given, vocabulary)


def knobs_of(recipe: Recipe) -> dict[str, Value]:
    """The values that set a recipe on the sliders, or come as near as the sliders go."""
    return {
        each.name: each.read(f"{min(max(recipe[each.name], each.low), each.high):.6f}")
        for each in SLIDERS
    }


def engine_notes(state: State) -> View:
    """What choosing this engine means, and a button for its own defaults."""
    off = {"Everything off": knobs_of(GREEDY)}
    if state.engine == ANY:
        text = "Penalties come first, then XTC, then temperature, then the filters."
        return {"engine": caption(text), "resets": presets("Set", off)}
    engine = PROFILES[state.engine]
    order = " → ".join(name.replace("_", "-") for name in engine.base["order"])
    text = f"{engine.name} ({engine.version}; {engine.checked}): {order}."
    if engine.base["promptless"]:
        nouns = [KNOBS[name].noun for name in engine.base["promptless"]]
        text += f" The prompt does not count for {listed(nouns)}."
    text += " Only its own settings count, so the episodes’ penalty is off."
    choices = off | {f"{engine.name}’s defaults": knobs_of(engine.recipe({}))}
    return {"engine": caption(text), "resets": presets("Set", choices)}
