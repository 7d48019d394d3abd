"""The run that the home page and episodes 1, 2 and 4 share, and what they say about it."""

from collections.abc import Sequence

from playable.engine.loops import find_loop
from playable.engine.run import Run
from playable.engine.sampler import episode_sampler
from playable.errors import blame
from playable.lessons.kit.figures import meter, meters, presets
from playable.lessons.kit.lesson import Figure, State, View, Writing
from playable.lessons.kit.wording import counted
from playable.text.story import Story, shipped
from playable.text.tokens import is_word
from playable.text.typesetting import SENTENCE_ENDS

LENGTH = 64


def story_of(state: State) -> Story:
    return shipped(state.story)


def greedy(state: State, penalty: float, length: int = LENGTH) -> Writing:
    story = story_of(state)
    with blame("opening"):
        prompt = story.encode(state.opening)
    return Writing(Run(story.model, prompt, episode_sampler(penalty), length), story)


def distinct_words(writing: Writing) -> int:
    return sum(is_word(writing.vocabulary.word(token)) for token in set(writing.run.tokens))


def loop_verdict(writing: Writing) -> str:
    tokens = writing.run.tokens
    loop = find_loop(tokens)
    return f"Loops: {counted(loop.laps, 'lap')}" if loop else f"No loop in {len(tokens)} tokens"


def loop_meters(writing: Writing) -> Figure:
    tokens, distinct = writing.run.tokens, distinct_words(writing)
    loop, length = find_loop(tokens), max(len(tokens), 1)
    looping = (loop.end - loop.start) / length if loop else 0
    return meters(
        meter("Is there a loop?", loop_verdict(writing), looping, "repeat"),
        meter("Different words", str(distinct), distinct / length, "after"),
    )


def phrase(story: Story, tokens: Sequence[int]) -> str:
    return " ".join(map(story.word, tokens))


def openings(state: State) -> View:
    """A few of the story's own sentence openings to try."""
    story = story_of(state)
    tokens = story.tokens[:400].tolist()
    starts = [0, *(i + 1 for i, token in enumerate(tokens) if story.word(token) in SENTENCE_ENDS)]
    pairs = dict.fromkeys(phrase(story, tokens[i : i + 2]) for i in starts)
    found = [pair for pair in pairs if len(pair.split()) == 2 and all(map(is_word, pair.split()))]
    spread = found[:: max(len(found) // 4, 1)][:5]
    return {"openings": presets("Or try", {pair: {"opening": pair} for pair in spread})}
