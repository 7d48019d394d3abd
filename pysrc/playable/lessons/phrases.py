"""Rules that look at phrases, beside one that looks at tokens. Then beam search as a tree."""

from functools import partial

import numpy as np

from playable.engine.beams import MOST_BEAMS, search
from playable.engine.loops import find_loop
from playable.engine.phrases import echoes
from playable.engine.profiles import LLAMA_CPP
from playable.engine.recipe import Recipe
from playable.engine.settings import breaker_ids
from playable.lessons.kit import figures
from playable.lessons.kit.controls import SEED, Control, penalty_slider
from playable.lessons.kit.lesson import Figure, Lesson, Part, State, View, Writing
from playable.lessons.kit.lines import TEMPERATURE, marked, story_for, well_formed, write_lines
from playable.lessons.kit.rules import follow
from playable.lessons.kit.wording import counted, number, times, visible
from playable.text.formats import FORMATS
from playable.text.story import shipped
from playable.text.typesetting import join

LAZY_IMPORTS = ["playable.api"]  # so that playable.next_token_probs works in this page's console

LENGTH = 80
LIST = FORMATS["list"]
BEAM_PROMPT, BEAM_STEPS = "the keeper climbs the stairs and lights the lamp", 10

CONTROLS = [
    Control("text", "Text", "choice", "story", options={"story": "Story", "list": "List"}),
    penalty_slider(1.7),
    Control("ngram", "Phrase length", "slider", 3, 1, 8),
    Control("dry", "Multiplier", "slider", 0.8, 0, 3, 0.05),
    SEED,
    Control("beams", "Beams", "slider", 3, 1, MOST_BEAMS),
    Control("repetition", "Repetition penalty", "slider", 2.0, 1, 3, 0.05),
    Control("step", "Step", "slider", BEAM_STEPS, 0, BEAM_STEPS),
]
RULES = {"run": "penalty", "ban": "ngram", "dry": "dry"}  # each run, and the control behind it


def write(name: str, state: State) -> Writing:
    strength = {RULES[name]: getattr(state, RULES[name])}
    if state.text == "story":
        return follow(shipped("lighthouse"), Recipe(temperature=0, **strength), "", LENGTH)
    breakers = breaker_ids(LLAMA_CPP.effective({})["dry_sequence_breakers"], story_for(LIST).words)
    recipe = Recipe(temperature=TEMPERATURE, breakers=breakers, **strength)
    return write_lines(LIST, recipe.sampler(), state.seed)


def longest_repeat(tokens: list[int]) -> int:
    """The length of the longest phrase that comes twice."""
    ids = np.array([-1, *tokens, -2], dtype=np.intp)
    return max(int(echoes(ids[:end]).max(initial=0)) for end in range(1, len(ids)))


def draw(name: str, state: State) -> View:
    writing = write(name, state).finish()
    run = writing.run
    if state.text == "list":
        text, figure = (
            f"{well_formed(writing, LIST)} of {LIST.lines} lines are well-formed.",
            marked(writing, LIST, name),
        )
        lines = [line for line in join(writing.vocabulary.typeset(run.tokens)).split("\n") if line]
        text += f" Repeated lines: {len(lines) - len(set(lines))}."
    else:
        longest = counted(longest_repeat([*run.prompt, *run.tokens]), "token")
        text = f"{'It loops.' if find_loop(run.tokens) else 'No loop.'} Longest repeat: {longest}."
        late = run.tokens[len(run.tokens) // 2 :].count(shipped("lighthouse").ids["the"])
        text += f" In the second half, “the” comes {times(late)}."
        figure = figures.passage(writing, name)
    if run.stuck:
        text += " It stopped early, because every token was banned."
    return {name: figure, "caption" if name == "run" else f"{name}_caption": figures.caption(text)}


def tree(state: State, repetition: float, title: str) -> Figure:
    story, sampler = shipped("lighthouse"), Recipe(repetition=repetition, temperature=0).sampler()
    prompt = story.encode(BEAM_PROMPT)
    steps = list(search(story.model, prompt, sampler, state.step, state.beams))
    final = steps[-1] if steps else []
    levels = [
        [
            {
                "word": visible(story.word(beam.tokens[-1])),
                "parent": beam.parent,
                "alive": any(each.tokens[:depth] == beam.tokens for each in final),
                "best": final[0].tokens[:depth] == beam.tokens,
                "used": beam.tokens[-1] in (*prompt, *beam.tokens[:-1]),
            }
            for beam in beams
        ]
        for depth, beams in enumerate(steps, 1)
    ]
    texts = [
        {
            "text": join(story.typeset([*prompt, *beam.tokens])[len(prompt) - 1 :]),
            "score": number(beam.score),
        }
        for beam in final
    ]
    root = f"… {story.word(prompt[-1])}"
    size = {"width": state.beams, "depth": BEAM_STEPS}
    return {"kind": "tree", "title": title, "root": root, "levels": levels, "beams": texts, **size}


def trees(state: State) -> View:
    return {
        "free": tree(state, 1.0, "No penalty"),
        "penalised": tree(state, state.repetition, f"Repetition penalty {state.repetition:.2f}"),
    }


LESSON = Lesson(
    controls=CONTROLS,
    parts=[
        *(Part(partial(draw, name), ["text", "seed", RULES[name]], label=name) for name in RULES),
        Part(trees, ["beams", "repetition", "step"]),
    ],
    main="penalty",
    runs={name: partial(write, name) for name in RULES},
)
