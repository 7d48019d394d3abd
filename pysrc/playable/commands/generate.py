"""`generate`: one run, from flags or from a page's link."""

import json
import sys
from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from playable.commands.files import read_story
from playable.engine.beams import BeamRun
from playable.engine.decoding import Model
from playable.engine.loops import find_loop
from playable.engine.profiles import profile
from playable.engine.recipe import Recipe
from playable.engine.run import Run
from playable.engine.transformer import MOST_TOKENS
from playable.errors import BadInput
from playable.lessons.kit.controls import NUMBER, SEED, Control
from playable.lessons.kit.lesson import Writing
from playable.links import read_link
from playable.models import host
from playable.models.catalog import CATALOG
from playable.models.session import SESSION
from playable.text.story import Story, shipped
from playable.text.typesetting import join

LENGTH = Control("length", "Length", "number", 64, 1, 2000)
PENALTY = Control("penalty", "Penalty", "number", 1.0, 0.01, 100, 1e-6)
RUN_FLAGS = ("story", "model", "prompt", "length", "penalty", "engine", "set", "seed", "lines")


def flag(control: Control, options: Namespace) -> Any:
    text = getattr(options, control.name)
    try:
        return control.default if text is None else control.read(text)
    except BadInput as error:
        raise BadInput(f"--{error}, not {text[:40]!r}.") from None


def from_link(options: Namespace) -> Writing:
    if extra := [name for name in RUN_FLAGS if getattr(options, name) not in (None, False)]:
        raise BadInput(f"A link holds all of its run's settings. Leave out --{extra[0]}.")
    lesson, state, ignored = read_link(options.link)
    for note in ignored:
        print(note, file=sys.stderr)
    if "run" not in lesson.runs:
        raise BadInput("That page writes no text. Give the link of a page that does.")
    if getattr(state, "model", None) in CATALOG:
        SESSION.use(host.load(state.model))
    return lesson.runs["run"](state)


def read_setting(text: str) -> tuple[str, Any]:
    """KEY=VALUE, where the value is JSON or a number with a decimal comma."""
    name, equals, value = (part.strip() for part in text.partition("="))
    if not equals:
        raise BadInput(f"--set takes KEY=VALUE, such as temperature=0.7, not {text[:40]!r}.")
    if NUMBER.fullmatch(value):
        return name, float(value.replace(",", "."))
    try:
        return name, json.loads(value if "[" in value else value.lower())
    except (ValueError, RecursionError):
        return name, value


def recipe_from(options: Namespace, words: Sequence[str]) -> Recipe:
    if options.engine is None:
        if options.set:
            raise BadInput("--set takes an engine's settings. Add --engine NAME.")
        return Recipe(penalty=flag(PENALTY, options), temperature=0)
    if options.penalty is not None:
        raise BadInput("--engine replaces --penalty. Give the engine's own penalty with --set.")
    recipe = profile(options.engine).recipe(dict(map(read_setting, options.set or [])), words)
    if recipe.beams > 1 and recipe.temperature:
        raise BadInput("Beam search here does not sample. Leave out do_sample or num_beams.")
    return recipe


def plan(
    options: Namespace,
    model: Model,
    prompt: list[int],
    recipe: Recipe,
    length: int,
    ends: Sequence[int] = (),
) -> Run:
    basics = model, prompt, recipe.sampler(), length, flag(SEED, options)
    if recipe.beams > 1:
        return BeamRun(*basics, width=recipe.beams, ends=ends)
    return Run(*basics, lambda tokens: tokens[-1] in ends)


def from_story(options: Namespace) -> Writing:
    if options.story:
        story = read_story(options.story, options)
    else:
        story = shipped("lighthouse", options.lines)
    recipe, prompt = recipe_from(options, story.words), story.encode(options.prompt or "")
    return Writing(plan(options, story.model, prompt, recipe, flag(LENGTH, options)), story)


def from_model(options: Namespace) -> Writing:
    if options.story or options.lines:
        raise BadInput("A real model is trained already. Leave out --story and --lines.")
    if not (options.prompt or "").strip():
        raise BadInput("--model needs a prompt that is not empty. Add --prompt TEXT.")
    recipe, length = recipe_from(options, ()), flag(LENGTH, options)  # refuse before downloading
    model = host.load(options.model)
    prompt = model.prompt_ids(options.prompt)
    if (room := MOST_TOKENS - len(prompt)) < length and options.length:
        raise BadInput(
            f"A run may have {MOST_TOKENS} tokens with its prompt. Use --length {room} or less."
        )
    if recipe.dry:
        recipe = recipe_from(options, model.vocabulary.words)
    run = plan(options, model.transformer, prompt, recipe, min(length, room), model.ends)
    return Writing(run, model.vocabulary)


def generate(options: Namespace) -> None:
    start = from_link if options.link is not None else from_model if options.model else from_story
    run, vocabulary = start(options).finish()
    if isinstance(vocabulary, Story):
        text = join(vocabulary.typeset([*run.prompt, *run.tokens])).lstrip("\n")
    else:  # a real model's prompt may be a whole chat template, so only its reply is shown
        text = join(vocabulary.typeset(run.tokens))
    if run.stuck:
        print(f"Stopped after {len(run.tokens)} tokens: every token is banned.", file=sys.stderr)
    if not options.json:
        print(text)
        return
    loop = find_loop(run.tokens)
    result = {
        "tokens": [vocabulary.word(token) for token in run.tokens],
        "ids": run.tokens,
        "prompt_ids": list(run.prompt),
        "text": text,
        "loop": loop and {"start": loop.start, "period": loop.period, "laps": loop.laps},
    }
    print(json.dumps(result, ensure_ascii=False))
