"""`generate`: one run, from flags or from a page's link."""

import json
import sys
from argparse import Namespace
from typing import Any

from playable.engine.loops import find_loop
from playable.engine.run import Run
from playable.engine.sampler import episode_sampler
from playable.errors import BadInput
from playable.lessons.kit.controls import SEED, Control
from playable.lessons.kit.lesson import Writing
from playable.links import read_link
from playable.text.story import Story, shipped
from playable.text.tokens import split_prose
from playable.text.typesetting import join

LENGTH = Control("length", "Length", "number", 64, 1, 2000)
PENALTY = Control("penalty", "Penalty", "number", 1.0, 0.01, 100, 1e-6)
RUN_FLAGS = ("story", "prompt", "length", "penalty", "seed", "lines")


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
    return lesson.runs["run"](state)


def from_flags(options: Namespace) -> Writing:
    if options.story:
        story = Story(split_prose(options.story.read_text("utf-8"), options.lines))
    else:
        story = shipped("lighthouse", options.lines)
    sampler = episode_sampler(flag(PENALTY, options))
    prompt = story.encode(options.prompt or "")
    return Writing(
        Run(story.model, prompt, sampler, flag(LENGTH, options), flag(SEED, options)), story
    )


def generate(options: Namespace) -> None:
    run, vocabulary = (from_flags if options.link is None else from_link)(options).finish()
    text = join(vocabulary.typeset([*run.prompt, *run.tokens])).lstrip("\n")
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
