"""A real transformer through the same decoder, live or from recordings."""

import time
from collections.abc import Iterator
from itertools import zip_longest

from playable.engine.loops import find_loop
from playable.engine.recipe import Recipe
from playable.engine.transformer import MOST_TOKENS
from playable.errors import BadInput
from playable.lessons.kit import figures, inspector, knobs
from playable.lessons.kit.controls import Control, Value
from playable.lessons.kit.lesson import Figure, Lesson, Part, State, View, Writing
from playable.lessons.kit.real_runs import NAMES, find_run, live_model, prepare, source
from playable.lessons.kit.wording import counted, number, quoted, visible
from playable.models.catalog import CATALOG, SMALL
from playable.models.experiments import EXPERIMENTS, Experiment
from playable.models.loading import RealModel
from playable.models.recordings import Recording
from playable.text.typesetting import join

REDRAW_SECONDS = 0.1
TITLES = {"plain": "No penalty", "run": "With the penalty"}

MODELS = {name: name for name in CATALOG} | {"folder": "From a folder"}
SAMPLE = Control("sample", "Text to cut up", "text", "the lamp, the sea,The end: 8838383")
RUN_CONTROLS = [
    Control("model", "Model", "menu", SMALL.name, options=MODELS),
    Control("prompt", "Prompt", "lines", EXPERIMENTS[0].prompt, high=20_000),
    Control("length", "Length", "slider", EXPERIMENTS[0].length, 1, MOST_TOKENS - 1),
    knobs.exemption("Exempt the end token", "exempt_end"),
    *knobs.controls(repetition=1.2),
]


def settings(experiment: Experiment, variant: dict[str, Value]) -> dict[str, Value]:
    """Every control's value for one variant of an experiment."""
    defaults = {control.name: control.default for control in RUN_CONTROLS}
    own: dict[str, Value] = {
        "model": experiment.model,
        "prompt": experiment.prompt,
        "length": experiment.length,
    }
    return defaults | knobs.knobs_of(Recipe(temperature=0)) | own | variant


def experiment_in(state: State) -> Experiment | None:
    return next((each for each in EXPERIMENTS if each.prompt == state.prompt), None)


def verdict(state: State, writing: Writing) -> str:
    """What happened in a finished run."""
    (run, vocabulary), model, experiment = writing, source(state), experiment_in(state)
    ended = bool(model and run.tokens and run.tokens[-1] in model.ends)
    said = run.tokens[: len(run.tokens) - ended]
    loop = find_loop(said)
    found = (
        f"It loops: {counted(loop.laps, 'lap')} of {loop.period} tokens." if loop else "No loop."
    )
    if experiment and experiment.judge:
        found = experiment.judge(join(vocabulary.typeset(said)))
    if run.stuck:
        return f"{found} It stopped after {len(said)} tokens, because every token was banned."
    how = "It stops by itself after" if ended else "It is cut off at"
    return f"{found} {how} {counted(len(said), 'token')}, {len(set(said))} of them different."


def empty(name: str, message: str) -> Figure:
    texts = {"title": TITLES[name], "prompt": message, "note": ""}
    return {"kind": "passage", "run": name, "tokens": [], "verbatim": True, **texts}


def text_figure(state: State, name: str, writing: Writing | None) -> Figure:
    if not writing:
        return empty(name, "There is no recording of these settings. Load the model below.")
    title = TITLES[name] + " (a recording)" * isinstance(writing.run, Recording)
    experiment, finished = experiment_in(state), writing.run.complete
    figure = figures.passage(
        writing, name, title, loops=finished and not (experiment and experiment.judge)
    )
    if figure["prompt"].startswith("<|im_start|>"):
        figure["prompt"] = f"{state.prompt}\n"  # the rest of the template is in the token view
    return figure | {"verbatim": True, "note": verdict(state, writing) if finished else ""}


def summary(state: State, writing: Writing | None) -> str:
    if not (writing and (model := source(state))):
        return "These settings need the model itself."
    run, vocabulary = writing
    forced = [i for i, step in enumerate(run.steps) if step.token != step.unpenalised]
    text = f"The penalty overrode {len(forced)} of {counted(len(run.steps), 'pick')}."
    for index in [i for i in forced if run.steps[i].unpenalised in model.ends][:1]:
        step = run.steps[index]
        end = next(
            each for each in run.candidates(index, model.ends) if each.token == step.unpenalised
        )
        text += (
            f" At token {index + 1} the model wanted to stop. The end token’s logit fell from "
            f"{number(end.logit)} to {number(end.final)}, "
            f"and {quoted(vocabulary.word(step.token))} won."
        )
    return text


def result(state: State) -> Iterator[View]:
    for done in prepare(state):
        view = {name: empty(name, "") for name in NAMES}
        yield view | {"caption": figures.caption(f"Reading the prompt: {done} tokens so far.")}
    writings = {name: find_run(state, name) for name in NAMES}
    growing = {name: each.run for name, each in writings.items() if each and not each.run.complete}
    drawn_at = 0.0
    for _ in zip_longest(*(run.write() for run in growing.values())):
        if time.monotonic() - drawn_at < REDRAW_SECONDS:
            yield {}
            continue
        view = {
            name: text_figure(state, name, each)
            for name, each in writings.items()
            if not drawn_at or name in growing
        }
        yield view | {"caption": figures.caption("Unfinished: the text so far.")}
        drawn_at = time.monotonic()
    view = {name: text_figure(state, name, each) for name, each in writings.items()}
    yield view | {"caption": figures.caption(summary(state, writings["run"]))}


def guide(state: State) -> View:
    first = {each.title: settings(each, next(iter(each.variants.values()))) for each in EXPERIMENTS}
    view = {"experiments": figures.presets("Experiments", first)}
    if experiment := experiment_in(state):
        view["experiments"]["chosen"] = experiment.title
        variants = {name: settings(experiment, each) for name, each in experiment.variants.items()}
        view["variants"] = figures.presets(experiment.question, variants)
    return view


def shelf(state: State) -> View:
    """What the loading panel needs to know."""
    listing, figure = CATALOG.get(state.model), {"loaded": bool(live_model(state))}
    if not listing:
        return {"shelf": figure}
    files = {
        name: {"url": listing.url(name), **pin._asdict()} for name, pin in listing.files.items()
    }
    return {
        "shelf": figure
        | {"files": files, "size": f"{listing.megabytes} MB", "memory": listing.memory}
    }


def token_view(state: State) -> View:
    def chips(title: str, ids: list[int] | None) -> Figure:
        if not (model and ids is not None):
            return figures.caption(f"{title}: load the model to cut this text into tokens.")
        items = [{"id": token, "text": visible(model.vocabulary.word(token))} for token in ids]
        return {"kind": "chips", "title": f"{title}: {counted(len(ids), 'token')}", "items": items}

    model, sample, prompt = source(state), None, None
    if isinstance(model, RealModel):
        sample = list(model.encode(state.sample))
        prompt = list(model.encode(state.prompt.join(model.template)))[:MOST_TOKENS]
    elif model:
        sample, prompt = model.encoded.get(state.sample), model.encoded.get(state.prompt)
    return {
        "sample": chips("Your text", sample),
        "prompt_tokens": chips("The whole prompt", prompt),
    }


def main_run(state: State) -> Writing:
    if not (writing := find_run(state, "run")):
        raise BadInput("That link is for a model in a folder. Use --model with the folder's path.")
    return writing


def inspect(state: State, name: str, index: int) -> View:
    writing, model = find_run(state, name), source(state)
    if not (writing and model) or index >= len(writing.run.steps):
        return {}
    run, step = writing.run, writing.run.steps[index]
    candidates = run.candidates(index, model.ends)
    return {"detail": inspector.detail(candidates, step, writing.vocabulary, as_logits=True)}


LESSON = Lesson(
    controls=[*RUN_CONTROLS, SAMPLE],
    parts=[
        Part(guide, ["prompt"]),
        Part(shelf, ["model"]),
        Part(knobs.engine_notes, ["engine"]),
        Part(token_view, ["model", "prompt", "sample"]),
        Part(result, [control.name for control in RUN_CONTROLS]),
    ],
    runs={"run": main_run},
    inspect=inspect,
)
