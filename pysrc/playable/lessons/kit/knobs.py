"""Every rule, filter and scope as a control, for the pages on which anything goes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from playable.engine.profiles import PROFILES
from playable.engine.recipe import PENALTIES, Recipe
from playable.engine.settings import COMMON_QUIRKS, Profile
from playable.errors import blame
from playable.lessons.kit.controls import SEED, Control, Value
from playable.lessons.kit.figures import caption, presets
from playable.lessons.kit.lesson import State, View
from playable.lessons.kit.rules import NAMES
from playable.lessons.kit.wording import listed

ANY = "any"  # no engine: every rule is on offer


def knob(
    name: str,
    label: str,
    default: float,
    low: float,
    high: float,
    step: float = 0.01,
    hint: str = "",
) -> Control:
    """A slider that shows only under the engines that have its setting."""
    engines = [each.name for each in PROFILES.values() if each.setting_for(name)]
    return Control(
        name, label, "slider", default, low, high, step, hint=hint, when=("engine", ANY, *engines)
    )


KNOBS = [
    knob("penalty", "Penalty", 1.0, 1, 2, hint="The episodes’ rule"),
    knob("repetition", "Repetition", 1.0, 0.1, 3),
    knob("frequency", "Frequency", 0.0, -2, 2),
    knob("presence", "Presence", 0.0, -2, 2),
    knob("window", "Window", -1, -1, 2048, 1, "−1 is everything, and 0 is off"),
    knob("ngram", "N-gram ban", 0, 0, 12, 1),
    knob("dry", "DRY", 0.0, 0, 5),
    knob("dry_base", "DRY base", 1.75, 1, 4),
    knob("dry_allowed", "DRY allowed length", 2, 0, 20, 1),
    knob("dry_window", "DRY window", -1, -1, 2048, 1),
    knob("temperature", "Temperature", 0.0, 0, 2, hint="0 is greedy"),
    knob("top_k", "Top-k", 0, 0, 200, 1, "0 is off"),
    knob("top_p", "Top-p", 1.0, 0.01, 1),
    knob("min_p", "Min-p", 0.0, 0, 1),
]
ENGINE = Control(
    "engine", "Engine", "menu", ANY, options={ANY: "None: every rule"} | {n: n for n in PROFILES}
)
COUNT_PROMPT = Control("count_prompt", "Count the prompt", "switch", True, when=("engine", ANY))


def controls(**defaults: Value) -> list[Control]:
    """The shared controls, with a page's own defaults."""
    every = [ENGINE, *KNOBS, COUNT_PROMPT, SEED]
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
    knobs = {each.name: getattr(state, each.name) for each in KNOBS}
    vocabulary = words() if state.dry else ()
    if state.engine == ANY:
        breakers = PROFILES["llama.cpp"].recipe({"dry_multiplier": state.dry}, vocabulary).breakers
        knobs |= {name: COMMON_QUIRKS[name](knobs[name]) for name in ("window", "dry_window")}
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
    values: dict[str, Value] = {}
    for each in KNOBS:
        value = getattr(recipe, each.name)
        value = -1 if value is None else min(max(value, each.low), each.high)
        values[each.name] = each.read(f"{value:.6f}")
    return values


def engine_notes(state: State) -> View:
    """What choosing this engine means, and a button for its own defaults."""
    off = {"Everything off": knobs_of(Recipe(temperature=0))}
    if state.engine == ANY:
        text = "Penalties come first, then temperature, then the filters."
        return {"engine": caption(text), "resets": presets("Set", off)}
    engine = PROFILES[state.engine]
    order = " → ".join(name.replace("_", "-") for name in engine.base.order)
    text = f"{engine.name} ({engine.version}; {engine.checked}): {order}."
    if engine.base.promptless:
        text += (
            f" The prompt does not count for {listed([NAMES[n] for n in engine.base.promptless])}."
        )
    choices = off | {f"{engine.name}’s defaults": knobs_of(engine.recipe({}))}
    return {"engine": caption(text), "resets": presets("Set", choices)}
