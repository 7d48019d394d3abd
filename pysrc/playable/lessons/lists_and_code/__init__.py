"""Episode 5: formats need their repeats. The penalty breaks them, and two repairs save them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, TypedDict

from playable.lessons.lists_and_code.guide import GUIDE, SEEDS
from playable.page import figures
from playable.page.controls import OWN_TEXT, SEED, STORY, Control, penalty_slider
from playable.page.episode import TOUR
from playable.page.lesson import Lesson, Part, Slices, State, View
from playable.page.lines import (
    FORMAT_NAMES,
    TEMPERATURE,
    marked,
    story_for,
    well_formed,
    write,
)
from playable.text.formats import FORMATS
from playable.wording import counted, listed, quoted

SLICE = 24  # tokens between pauses, so that the chart never holds up the slider

PENALTY = penalty_slider(1.0)
FORMAT = Control("format", "Format", "choice", "list", options=FORMAT_NAMES)
REPAIRS = {"none": "None", "window": "Window", "exempt": "Exempt"}
REPAIR = Control("repair", "Try a repair", "choice", "none", options=REPAIRS)
WINDOW = Control("window", "Window size", "slider", 8, 1, 200, when=("repair", "window"))


class Repairs(TypedDict):
    """The controls for a repair, which appear once there is something to mend."""

    kind: Literal["repairs"]
    note: str


def result(state: State) -> View:
    writing, form = write(state).finish(), FORMATS[state.format]
    lines = marked(writing, form)
    verdicts = lines["verdicts"]
    good = verdicts.count(None)
    brief = f"{good} of {form.lines} lines are good"
    faults = Counter(filter(None, verdicts)).most_common(1)
    text = f"{brief}. Most common error: {faults[0][0]}." if faults else f"{brief}."
    here = state.penalty, round(100 * good / form.lines), "this run"
    view: View = {
        "run": lines,
        "caption": figures.caption(text, brief, "harm" if good < form.lines else "plain"),
        "here": figures.layer(marker=here),
    }
    if state.repair != "none" or (good < form.lines and state.penalty > 1):
        view["repairs"] = Repairs(kind="repairs", note=explain_repair(state))
    return view


def explain_repair(state: State) -> str:
    if state.repair == "window":
        return f"The penalty counts only the last {counted(state.window, 'token')}."
    if state.repair == "exempt":
        form = FORMATS[state.format]
        free = [quoted(word) for word in form.structure if word in story_for(form).ids]
        return f"{listed(free)} never pay. All the other tokens still do."
    return "A window forgets old uses. An exemption lets some tokens go free."


def averages(state: State, name: str, tone: figures.Tone) -> Iterator[figures.Series | None]:
    """The share of good lines across the slider, sharper after each seed. None is a pause."""
    form, totals = FORMATS[state.format], dict.fromkeys(PENALTY.grid(0.1), 0)
    for seed in range(SEEDS):
        for penalty in totals:
            writing = write(state.but(penalty=penalty, seed=seed))
            yield from (None for i, _ in enumerate(writing.run.write()) if i % SLICE == 0)
            totals[penalty] += well_formed(writing, form)
        points = [(x, 100 * good / form.lines / (seed + 1)) for x, good in totals.items()]
        yield figures.series(f"{name} (average of {counted(seed + 1, 'run')})", points, tone)


def trend(state: State) -> Slices:
    y = figures.axis("Good lines", [0, 50, 100], "{}%")
    title = f"{FORMAT_NAMES[state.format]}: the trend over many runs"
    for line in averages(state.but(repair="none"), "no repair", "plain"):
        yield (
            {
                "trend": figures.chart(
                    title, figures.PENALTY_AXIS, y, figures.layer(line), "repaired", "here"
                )
            }
            if line
            else None
        )


def repaired_trend(state: State) -> Slices:
    yield {}
    if state.repair != "none":
        for line in averages(state, "repaired", "after"):
            yield {"repaired": figures.layer(line)} if line else None


def facts() -> dict[str, object]:
    """For the prose and the ending. Only the build needs these, so only it imports them."""
    from playable.engine.profiles import PROFILES
    from playable.lessons.real_model import recorded
    from playable.lessons.real_model.experiments import NUMBER, link_to

    windows = {name: each.setting_for("window") for name, each in PROFILES.items()}
    return {
        "windows": {name: setting.name for name, setting in windows.items() if setting},
        "exemptions": [name for name, each in PROFILES.items() if each.setting_for("exempt")],
        "temperature": TEMPERATURE,
        "copying": {"number": NUMBER, "link": link_to("number"), **recorded("number")},
    }


TOY = Lesson(
    controls=[PENALTY, FORMAT, replace(SEED, default=2), REPAIR, WINDOW, STORY, OWN_TEXT],
    parts=[
        TOUR,  # it has texts of its own, and only hands the visitor's on
        Part(result, ["penalty", "format", "seed", "repair", "window"]),
        Part(trend, ["format"], background=True),
        Part(repaired_trend, ["format", "repair", "window"], background=True),
    ],
    main="penalty",
    runs={"run": write},
    facts=facts,
    likely=[{"format": name} for name in FORMATS],
)
LESSON = GUIDE.around(TOY)
