"""Asking a model for lines in a strict format, and marking them."""

from playable.editions import ENGLISH
from playable.engine.recipe import Recipe
from playable.engine.run import Run
from playable.engine.sampler import Sampler
from playable.page.count import Count
from playable.page.lesson import State, Writing
from playable.page.passage import Passage, passage
from playable.text.formats import FORMATS, Format
from playable.text.tokens import NEWLINE
from playable.text.typesetting import join
from playable.wording import later, tr

FORMAT_NAMES = {"list": later("List"), "code": later("Code"), "json": "JSON"}
TEMPERATURE, USUAL_SEED = 0.45, 2
ALLOWANCE = 1.25  # a run may use this many times the tokens that well-formed lines take


def write_lines(form: Format, sampler: Sampler, seed: int) -> Writing:
    story = form.story
    newline = story.ids[NEWLINE]
    length = round(ALLOWANCE * form.lines / story.model.shares[newline])

    def is_done(tokens: list[int]) -> bool:
        return tokens[-1] == newline and tokens.count(newline) == form.lines

    return Writing(Run(story.model, [newline], sampler, length, seed, is_done), story)


def problems(writing: Writing, form: Format) -> list[str | None]:
    """What is wrong with each line that was written, or None for a good one."""
    text = join(writing.vocabulary.typeset(writing.run.tokens))
    *finished, unfinished = text.split(NEWLINE)
    return [form.check(line) for line in finished] + (
        [tr("the line never ends")] if unfinished else []
    )


def well_formed(writing: Writing, form: Format) -> int:
    return problems(writing, form).count(None)


def score(good: int, form: Format) -> str:
    return tr("Good lines: {good} of {all}.", good=good, all=form.lines)


def marked(writing: Writing, form: Format, name: str = "run", title: str = "") -> Passage:
    """A passage with the checker's verdict on each line."""
    verdicts = problems(writing, form)
    missing = form.lines - len(verdicts)
    note = ""
    if writing.run.stuck:
        note = tr("Every token was banned. Lines never written: {n}.", n=missing)
    elif missing:
        note = tr("Length limit reached. Lines never written: {n}.", n=missing)
    # Swapping one item for another is the penalty's job. Only lost structure is marked red.
    count, needed = Count(writing, opening=False), form.structure.__contains__
    text = passage(writing, name, count, needed=needed, verdicts=verdicts, note=note, title=title)
    return {**text, "language": ENGLISH} if form.is_english else text


def recipe_for(state: State) -> Recipe:
    recipe, form = Recipe(penalty=state.penalty, temperature=TEMPERATURE), FORMATS[state.format]
    if state.repair == "exempt":
        ids = form.story.ids
        return recipe.but(exempt=tuple(ids[word] for word in form.structure if word in ids))
    return recipe.but(window=state.window) if state.repair == "window" else recipe


def write(state: State) -> Writing:
    return write_lines(FORMATS[state.format], recipe_for(state).sampler(), state.seed)
