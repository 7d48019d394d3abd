"""The config checker's page."""

import json

from playable.configs.checker import Report
from playable.configs.parsing import MOST_BYTES, suggest_engine
from playable.engine.profiles import PROFILES
from playable.lessons.kit import figures
from playable.lessons.kit.controls import Control
from playable.lessons.kit.knobs import knobs_of
from playable.lessons.kit.lesson import Figure, Lesson, Part, State, View
from playable.lessons.kit.rules import table
from playable.lessons.kit.snippet import TARGET, snippet_figure
from playable.lessons.kit.wording import counted, listed

EXAMPLES = {
    "A request body": """{
  "prompt": "List three ships as JSON.",
  "n_predict": 200,
  "repetition_penalty": 1.2,
  "frequency_penalty": 1.1
}""",
    "Flags": "llama-server -m model.gguf \\\n  --repeat-penalty 1.3 --repeat-last-n 0",
    "A Modelfile": "FROM my-model\nPARAMETER repeat_penalty 0.2",
    "Python": "model.generate(**inputs, temperature=0.7, repetition_penalty=2)",
}
CONFIG = Control(
    "config", "Your config", "lines", EXAMPLES["A request body"], high=MOST_BYTES, private=True
)
ENGINES = {"auto": "Guess from the text"} | {name: name for name in PROFILES}


def try_it(report: Report) -> Figure:
    """Links that carry the numbers alone."""
    values = knobs_of(report.recipe)
    moved = [
        name for name, value in values.items() if getattr(report.recipe, name) not in (value, None)
    ]
    note = f" (as near as the sliders go for {listed(moved)})" if moved else ""
    note += " (without beam search)" * (report.recipe.beams > 1)
    note += " (in the engine’s usual order)" * (report.recipe.order != report.engine.base.order)
    fields = {"engine": report.engine.name, **values}
    pages = {"Open in the lab": "lab", "Open on a real model": "real-model"}
    return figures.links(
        f"See these settings at work{note}",
        {label: (page, fields) for label, page in pages.items()},
    )


def result(state: State) -> View:
    guessed = state.engine == "auto"
    engine = PROFILES[suggest_engine(state.config) if guessed else state.engine]
    report = Report(state.config, engine)
    levels = [finding.level for finding in report.findings]
    tally = [counted(levels.count(level), level) for level in dict.fromkeys(levels)]
    opening = "This looks like" if guessed else "Checked as"
    text = f"{opening} {engine.name}: {listed(tally) or 'nothing to report'}."
    rows = [
        [name, json.dumps(value, ensure_ascii=False), report.origin(name)]
        for name, value in report.effective.items()
    ]
    note = f"For {engine.name} {engine.version} ({engine.checked})."
    note += " A model’s own files can change the defaults."
    head = ["A token with", "Used once", "5 times", "20 times"]
    verdict = "This fixes the settings’ names and positions. It does not change your numbers."
    fixed: Figure = {"kind": "snippet", "code": report.repaired(), "verdict": verdict, "lost": []}
    return {
        "fixed": fixed | {"title": "Your settings, as the engine expects them"}
        if fixed["code"]
        else {},
        "run": {"kind": "findings", "items": [finding._asdict() for finding in report.findings]},
        "caption": figures.caption(text),
        "effective": table(
            "What the engine will use", ["Setting", "Value", "From"], rows, note=note, wordy=True
        ),
        "costs": table(
            "What a used token loses from its logit",
            head,
            report.costs(),
            note="The odds include the temperature." * bool(report.recipe.temperature),
            wordy=True,
        ),
        "snippet": snippet_figure(report.recipe, state.target),
        "try": try_it(report) | {"apart": True},
    }


def examples(_: State) -> View:
    choices = {name: {"config": text, "engine": "auto"} for name, text in EXAMPLES.items()}
    return {"examples": figures.presets("Or try", choices)}


LESSON = Lesson(
    controls=[CONFIG, Control("engine", "Engine", "menu", "auto", options=ENGINES), TARGET],
    parts=[Part(result), Part(examples, [])],
)
