"""One step from logits to pick, what the penalty can see, and two engines side by side."""

import math
import random

import numpy as np
from numpy.typing import NDArray

from playable.engine.loops import find_loop
from playable.engine.recipe import FILTERS, Recipe
from playable.engine.sampler import Stage
from playable.engine.scores import Logits, softmax
from playable.errors import BadInput, blame
from playable.lessons.kit import figures
from playable.lessons.kit.controls import SEED, Control
from playable.lessons.kit.episode import LENGTH
from playable.lessons.kit.lesson import Figure, Lesson, Part, State, View, Writing
from playable.lessons.kit.rules import (
    CAT_LOGITS,
    LONG_PROMPT,
    cat_history,
    follow,
)
from playable.lessons.kit.two_engines import ENGINE_CONTROLS, in_engine, two_engines
from playable.lessons.kit.wording import counted, factor, listed, number, percent, quoted
from playable.text.story import shipped

WORDS, LOGITS = list(CAT_LOGITS), np.array(list(CAT_LOGITS.values()))
TITLES = {
    "frequency": "Penalty",
    "temperature": "Temperature",
    "top_k": "Top-k",
    "top_p": "Top-p",
    "min_p": "Min-p",
}
REMARKS = {"frequency": "Used logits pay.", "temperature": "All logits are divided."}
WINDOWED_PENALTY = 0.25

STEP_CONTROLS = [
    Control("frequency", "Frequency penalty", "slider", 0.8, 0, 2, 0.01),
    Control("temperature", "Temperature", "slider", 0.8, 0.1, 2, 0.05),
    Control("top_k", "Top-k", "slider", 4, 1, 5),
    Control("top_p", "Top-p", "slider", 0.75, 0.05, 1, 0.01),
    Control("min_p", "Min-p", "slider", 0.1, 0, 1, 0.01),
    Control("order", "Order", "text", " ".join(TITLES)),
    SEED,
]
WINDOW_CONTROLS = [
    Control("window", "Window", "slider", 32, 0, 80),
    Control("prompt", "The prompt counts too", "switch", True),
    Control("step", "Look at step", "slider", 40, 0, LENGTH),
]


def order_of(state: State) -> list[str]:
    order: list[str] = state.order.split()
    with blame("order"):
        if sorted(order) != sorted(TITLES):
            raise BadInput(f"The order must name each of {listed(list(TITLES))} once.")
    return order


def bars(before: Logits, after: Logits, winner: int | None = None) -> list[Figure]:
    shares = zip(WORDS, softmax(before).tolist(), softmax(after).tolist(), strict=True)
    return [
        figures.bar(*share, removed=bool(after[i] == -np.inf), won=i == winner)
        for i, share in enumerate(shares)
    ]


def crossings(plain: Logits, scores: Logits, dropped: NDArray[np.bool]) -> str:
    """Which tokens the penalty has moved across one filter's line."""
    out, let_in = (
        listed([quoted(WORDS[i]) for i in np.flatnonzero(np.isfinite(a) & np.isinf(b) & dropped)])
        for a, b in ((plain, scores), (scores, plain))
    )
    moves = [f"pushed {out} out"] * bool(out) + [f"let {let_in} in"] * bool(let_in)
    return f"The penalty {' and '.join(moves)}." if moves else "No token crosses its line."


def card(title: str, plain: Logits, scores: Logits, note: str, as_logits: bool = True) -> Figure:
    rows = bars(plain, scores)
    for row, score in zip(rows, scores.tolist(), strict=True):
        row["now"] = number(score) if as_logits else row["now"]
    return {"title": title, "rows": rows, "note": note}


def one_step(state: State) -> View:
    order, history = order_of(state), cat_history()
    recipe = Recipe(order=tuple(order), **{name: getattr(state, name) for name in TITLES})
    plain: Logits = LOGITS  # the same stages with no penalty
    scores, cards = plain, [card("Model", plain, plain, "Its own logits, never edited.")]
    for name in order:
        note, removed = "Off.", np.isinf([plain, scores])
        if recipe.is_on(name):
            stage = Stage(name, recipe.rule(name), getattr(recipe, name))
            scores = stage.apply(scores, history, 0)
            plain = stage.apply(plain, history, 0) if name != "frequency" else plain
            dropped = (np.isinf([plain, scores]) != removed).any(axis=0)
            note = REMARKS.get(name) or crossings(plain, scores, dropped)
        title = f"{TITLES[name]} {getattr(state, name):g}"
        cards.append(card(title, plain, scores, note, name not in FILTERS) | {"name": name})
    roll = random.Random(state.seed).random()
    pick = recipe.sampler().pick(scores, roll)
    cards.append(
        {"title": "Pick", "rows": bars(plain, scores, pick), "note": f"The dice roll {roll:.2f}."}
    )
    left = listed([quoted(WORDS[i]) for i in np.flatnonzero(np.isfinite(scores))])
    brief = f"it picks {quoted(WORDS[pick])}"
    return {
        "run": {"kind": "stages", "cards": cards},
        "caption": figures.caption(f"Still in the draw: {left}. With this seed {brief}.", brief),
    }


def heat(state: State) -> View:
    """The same cut at each temperature, with no filter in the way."""

    def chance(temperature: float, frequency: float) -> float:
        sampler = Recipe(frequency=frequency, temperature=temperature).sampler()
        return 100 * float(softmax(sampler.edit(LOGITS, cat_history(), 0))[0])

    grid = STEP_CONTROLS[1].grid(0.1)
    lines = [
        figures.series("no penalty", [(t, chance(t, 0)) for t in grid], "before"),
        figures.series("with the penalty", [(t, chance(t, state.frequency)) for t in grid]),
    ]
    x, y = (
        figures.axis("Temperature", [0, 0.5, 1, 1.5, 2]),
        figures.axis("Probability", [0, 50, 100], "{}%"),
    )
    t, cut = state.temperature, state.frequency * cat_history().tolist().count(0)
    marker = {"x": t, "y": round(chance(t, state.frequency), 1), "name": "now"}
    text = (
        f"{quoted(WORDS[0])} pays {number(cut)}. Divided by {t:g}, that is {number(cut / t)}, so "
        f"its odds against an unused token are divided by {factor(math.exp(cut / t))}. "
        f"It falls from "
        f"{percent(chance(t, 0) / 100)} to {percent(chance(t, state.frequency) / 100)}."
    )
    chart = figures.chart(f"The chance of {quoted(WORDS[0])}", x, y, *lines, marker=marker)
    return {"heat": chart, "heat_caption": figures.caption(text)}


def windowed(state: State) -> Writing:
    promptless = () if state.prompt else ("frequency",)
    recipe = Recipe(
        frequency=WINDOWED_PENALTY, temperature=0, window=state.window, promptless=promptless
    )
    return follow(shipped("lighthouse"), recipe, LONG_PROMPT, LENGTH)


def what_is_seen(state: State) -> View:
    writing = windowed(state).finish()
    run, loop = writing.run, find_loop(writing.run.tokens)
    history = run.history(state.step)
    seen = len(run.sampler.stages[0].history(history, len(run.prompt)))
    text = f"With a frequency penalty of {WINDOWED_PENALTY} and a window of {state.window}, "
    if loop:
        text += f"the loop of {loop.period} tokens is back: too little of it fits in the window."
    else:
        text += f"there is no loop in {LENGTH} tokens."
    strip = {
        "kind": "history",
        "tokens": [writing.vocabulary.word(token) for token in history.tolist()],
        "prompt": len(run.prompt),
        "model": 2,
        "penalty": seen,
        "note": f"The model sees the last 2 tokens. The penalty sees {counted(seen, 'token')}.",
    }
    verdict = figures.caption(text, tone="repeat" if loop else "after")
    return {"strip": strip, "windowed": figures.passage(writing, "windowed"), "window": verdict}


STEP, WINDOW, TWO = (
    [each.name for each in group] for group in (STEP_CONTROLS, WINDOW_CONTROLS, ENGINE_CONTROLS)
)
LESSON = Lesson(
    controls=[*STEP_CONTROLS, *WINDOW_CONTROLS, *ENGINE_CONTROLS],
    parts=[
        Part(one_step, STEP),
        Part(heat, ["frequency", "temperature"]),
        Part(what_is_seen, WINDOW),
        Part(two_engines, TWO),
    ],
    main="frequency",
    runs={
        "run": windowed,
        "windowed": windowed,
        "left": lambda state: in_engine(state, "left"),
        "right": lambda state: in_engine(state, "right"),
    },
)
