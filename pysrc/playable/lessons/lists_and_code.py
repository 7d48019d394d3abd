"""Episode 5: formats need their repeats. The penalty breaks them, and two repairs save them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from playable.lessons.guides.lists_and_code import GUIDE
from playable.lessons.kit import figures
from playable.lessons.kit.controls import SEED, Control, penalty_slider
from playable.lessons.kit.lesson import Figure, Lesson, Part, State, View
from playable.lessons.kit.lines import (
    FORMAT_NAMES,
    marked,
    problems,
    story_for,
    well_formed,
    write,
)
from playable.lessons.kit.wording import counted, listed, quoted
from playable.text.formats import FORMATS

SEEDS = 30  # behind each point of the chart
SLICE = 24  # tokens between pauses, so that the chart never holds up the slider

PENALTY = penalty_slider(1.0)
FORMAT = Control("format", "Format", "choice", "list", options=FORMAT_NAMES)
REPAIRS = {"none": "None", "window": "Window", "exempt": "Exempt"}
REPAIR = Control("repair", "Repair", "choice", "none", options=REPAIRS)
WINDOW = Control("window", "Window size", "slider", 8, 1, 200, when=("repair", "window"))


def result(state: State) -> View:
    writing, form = write(state).finish(), FORMATS[state.format]
    verdicts = problems(writing, form)
    good = verdicts.count(None)
    brief = f"{good} of {form.lines} lines are well-formed"
    faults = Counter(filter(None, verdicts)).most_common(1)
    text = f"{brief}. Most common error: {faults[0][0]}." if faults else f"{brief}."
    score = figures.meter(
        "Well-formed lines", f"{good} of {form.lines}", good / form.lines, "after"
    )
    here = {"x": state.penalty, "y": round(100 * good / form.lines), "name": "this run"}
    return {
        "run": marked(writing, form),
        "meters": figures.meters(score),
        "caption": figures.caption(text, brief),
        "repair": figures.caption(explain_repair(state)),
        "trend": {"marker": here},
    }


def explain_repair(state: State) -> str:
    if state.repair == "window":
        return f"The penalty counts only the last {state.window} tokens."
    if state.repair == "exempt":
        form = FORMATS[state.format]
        free = [quoted(word) for word in form.structure if word in story_for(form).ids]
        return f"{listed(free)} never pay. All the other tokens still do."
    return "Every token pays for every use."


def averages(state: State, name: str, tone: figures.Tone) -> Iterator[Figure | None]:
    """The share of good lines across the slider, sharper after each seed. None is a pause."""
    form, totals = FORMATS[state.format], dict.fromkeys(PENALTY.grid(0.1), 0)
    for seed in range(SEEDS):
        for penalty in totals:
            writing = write(state.but(penalty=penalty, seed=seed))
            yield from (None for i, _ in enumerate(writing.run.write()) if i % SLICE == 0)
            totals[penalty] += well_formed(writing, form)
        points = [(x, 100 * good / form.lines / (seed + 1)) for x, good in totals.items()]
        yield figures.series(f"{name} (mean of {counted(seed + 1, 'seed')})", points, tone)


def trend(state: State) -> Iterator[View]:
    y = figures.axis("Well-formed lines", [0, 50, 100], "{}%")
    title = f"{FORMAT_NAMES[state.format]}: the trend over many seeds"
    for line in averages(state.but(repair="none"), "no repair", "plain"):
        yield {"trend": figures.chart(title, figures.PENALTY_AXIS, y, line)} if line else {}


def repaired_trend(state: State) -> Iterator[View]:
    yield {"trend": {"overlay": []}}
    if state.repair != "none":
        for line in averages(state, "repaired", "after"):
            yield {"trend": {"overlay": [line]}} if line else {}


TOY = Lesson(
    controls=[PENALTY, FORMAT, replace(SEED, default=2), REPAIR, WINDOW],
    parts=[
        Part(result),
        Part(trend, ["format"], background=True),
        Part(repaired_trend, ["format", "repair", "window"], background=True),
    ],
    main="penalty",
    runs={"run": write},
    likely=[{"format": name} for name in FORMATS],
)
LESSON = GUIDE.around(TOY)
