"""The figures that most pages use. Each has a component of the same name in site/ui/figures."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from playable.engine.loops import find_loops
from playable.lessons.kit.controls import Value
from playable.lessons.kit.lesson import Figure, Writing
from playable.lessons.kit.wording import percent, visible

# What a colour means: after the penalty, before it, an overridden choice, a repeat, or nothing.
Tone = Literal["after", "before", "forced", "repeat", "plain", "second"]


def caption(text: str, brief: str = "", tone: Tone = "plain") -> Figure:
    """A sentence about the run. The main slider speaks the brief form with its value."""
    return {"kind": "caption", "text": text, "brief": brief or text, "tone": tone}


def passage(writing: Writing, name: str = "run", title: str = "", loops: bool = True) -> Figure:
    """A generated text. `name` is its key in the lesson's runs."""
    run, vocabulary = writing
    pieces = vocabulary.typeset([*run.prompt, *run.tokens])
    prompt, written = pieces[: len(run.prompt)], pieces[len(run.prompt) :]
    tokens: list[dict[str, Any]] = []
    for step, (gap, shown) in zip(run.steps, written, strict=True):
        tokens.append({"token": vocabulary.word(step.token), "gap": gap, "shown": shown})
        if step.token != step.unpenalised:
            tokens[-1]["instead"] = visible(vocabulary.word(step.unpenalised))
    for loop in find_loops(run.tokens) if loops else []:
        for token in tokens[loop.start : loop.end]:
            token["repeat"] = True
        for lap in range(1, loop.laps + 1):
            tokens[loop.start + lap * loop.period - 1]["lap"] = lap
    opening = "".join(gap + shown for gap, shown in prompt)
    return {"kind": "passage", "run": name, "title": title, "prompt": opening, "tokens": tokens}


def meter(label: str, value: str, fill: float | None = None, tone: Tone = "plain") -> Figure:
    fill = fill and round(fill, 3)
    return {"label": label, "value": value, "fill": fill, "tone": tone}


def meters(*items: Figure) -> Figure:
    return {"kind": "meters", "items": list(items)}


def bar(label: str, before: float, after: float, **marks: Any) -> Figure:
    """A probability: a grey tick where it was, and a gold bar where it is."""
    sizes = {"before": round(before, 4), "after": round(after, 4)}
    return {"label": label, **sizes, "was": percent(before), "now": percent(after), **marks}


def presets(label: str, choices: Mapping[str, Mapping[str, Value]]) -> Figure:
    """Buttons that each set some controls."""
    items = [{"label": name, "set": dict(values)} for name, values in choices.items()]
    return {"kind": "presets", "label": label, "items": items}


def links(label: str, targets: Mapping[str, tuple[str, Mapping[str, Value]]]) -> Figure:
    """Links to other pages, each with the fields that it sets."""
    items = [
        {"label": name, "page": page, "set": dict(set_)} for name, (page, set_) in targets.items()
    ]
    return {"kind": "links", "label": label, "items": items}


def working(title: str, lines: Iterable[str]) -> Figure:
    """Arithmetic, one step to a line."""
    return {"kind": "working", "title": title, "lines": list(lines)}


def axis(label: str, ticks: Sequence[float], form: str = "{:g}") -> Figure:
    """An axis that runs from its first tick to its last."""
    return {"label": label, "ticks": [[at, form.format(at).replace("-", "−")] for at in ticks]}


def ticks_to(highest: float) -> list[float]:
    """Round ticks from 0 to at least this value."""
    size = 10 ** math.floor(math.log10(max(highest, 1e-3) / 4))
    step = next(size * times for times in (1, 2, 5, 10, 20) if size * times * 4 >= highest)
    return [round(step * i, 6) for i in range(max(math.ceil(highest / step), 1) + 1)]


def series(name: str, points: Iterable[tuple[float, float]], tone: Tone = "after") -> Figure:
    return {"name": name, "tone": tone, "points": [[x, round(y + 1e-12, 2)] for x, y in points]}


def chart(title: str, x: Figure, y: Figure, *lines: Figure, **more: Any) -> Figure:
    return {"kind": "chart", "title": title, "x": x, "y": y, "series": list(lines), **more}


PENALTY_AXIS = axis("Penalty", [1, 1.25, 1.5, 1.75, 2], "{:.2f}")
