"""Asking a model for lines in a strict format, and marking them."""

from playable.engine.run import Run
from playable.engine.sampler import Sampler, Scope, episode_sampler
from playable.lessons.kit.figures import passage
from playable.lessons.kit.lesson import Figure, State, Writing
from playable.text.formats import FORMATS, Format
from playable.text.story import Story, shipped
from playable.text.tokens import NEWLINE
from playable.text.typesetting import join

FORMAT_NAMES = {"list": "List", "code": "Code", "json": "JSON"}
TEMPERATURE = 0.45
ALLOWANCE = 1.25  # a run may use this many times the tokens that well-formed lines take


def story_for(form: Format) -> Story:
    return shipped(form.story, is_code=True)


def write_lines(form: Format, sampler: Sampler, seed: int) -> Writing:
    story = story_for(form)
    newline = story.ids[NEWLINE]
    length = round(ALLOWANCE * form.lines / story.model.shares[newline])

    def is_done(tokens: list[int]) -> bool:
        return tokens[-1] == newline and tokens.count(newline) == form.lines

    return Writing(Run(story.model, [newline], sampler, length, seed, is_done), story)


def problems(writing: Writing, form: Format) -> list[str | None]:
    """What is wrong with each line that was written, or None for a good one."""
    text = join(writing.vocabulary.typeset(writing.run.tokens))
    *finished, unfinished = text.split(NEWLINE)
    return [form.check(line) for line in finished] + ["the line never ends"] * bool(unfinished)


def well_formed(writing: Writing, form: Format) -> int:
    return problems(writing, form).count(None)


def marked(writing: Writing, form: Format, name: str = "run", title: str = "") -> Figure:
    """A passage with the checker's verdict on each line."""
    verdicts = problems(writing, form)
    figure = passage(writing, name, title, loops=False)
    figure.update(prompt="", verdicts=verdicts, width=form.width)
    # Swapping one item for another is the penalty's job. Only lost structure is marked red.
    for token, step in zip(figure["tokens"], writing.run.steps, strict=True):
        if writing.vocabulary.word(step.unpenalised) not in form.structure:
            token.pop("instead", None)
    if missing := form.lines - len(verdicts):
        figure["note"] = f"Length limit reached. Lines never written: {missing}."
    return figure


def scope_for(state: State) -> Scope:
    form = FORMATS[state.format]
    if state.repair == "exempt":
        ids = story_for(form).ids
        return Scope(exempt=tuple(ids[word] for word in form.structure if word in ids))
    return Scope(window=state.window if state.repair == "window" else None)


def write(state: State) -> Writing:
    sampler = episode_sampler(state.penalty, scope_for(state), TEMPERATURE)
    return write_lines(FORMATS[state.format], sampler, state.seed)
