"""The run that the home page and episodes 1, 2 and 4 share, and what they say about it."""

from collections.abc import Sequence

from playable.engine.loops import find_loop
from playable.engine.run import Run
from playable.engine.sampler import episode_sampler
from playable.errors import blame
from playable.lessons.kit.controls import STORY
from playable.lessons.kit.figures import links, meter, meters, presets
from playable.lessons.kit.lesson import Figure, Part, State, View, Writing
from playable.lessons.kit.wording import counted
from playable.text.library import LIBRARY, TITLES
from playable.text.story import Story
from playable.text.tokens import is_word
from playable.text.typesetting import SENTENCE_ENDS

LENGTH, LONG = 64, 96  # tokens; a harsh penalty takes the longer run to do its harm
GENTLE, HARSH = 1.15, 1.9


def story_of(state: State) -> Story:
    with blame("story"):
        return LIBRARY.story(state.story)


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


def tour_links(story: str) -> Figure:
    """Episodes 1 to 4 on a story. An empty field leaves the choice of words to that story."""
    run, bars = {"story": story, "opening": ""}, {"story": story, "context": "", "used": ""}
    episodes = {
        "1. The doom loop": ("doom-loop", run),
        "2. The penalty slider": ("penalty-slider", run),
        "3. The bending bars": ("bending-bars", bars),
        "4. The harsh penalty": ("harsh-penalty", run),
    }
    return links(f"Play the episodes on: {TITLES[story]}", episodes)


def tour(state: State) -> View:
    """On another story than the lighthouse, the way on through the episodes and the way back."""
    if state.story == STORY.default:
        return {"tour": {}}
    figure = tour_links(state.story)
    figure["items"].append({"label": "Back to the lighthouse", "page": "doom-loop", "set": {}})
    return {"tour": figure | {"steers": True}}


TOUR = Part(tour, ["story"])
