"""The story, with the places lit up that teach the model what can come next."""

from typing import Literal, TypedDict

from playable.engine.trigram import Context
from playable.text.story import Story

LONGEST_STORY = 200  # tokens


class Excerpt(TypedDict):
    """Some of the story. It draws the figure called "taught" on top."""

    kind: Literal["excerpt"]
    first: int
    pieces: list[tuple[str, str]]


class Taught(TypedDict):
    kind: Literal["taught"]
    lit: list[tuple[int, int]]  # each a context in the story, up to the token that followed it
    elsewhere: Excerpt | None  # a long story is shown only around the first of them


def teachers(story: Story, context: Context) -> Taught:
    if not len(story.model.places(context)):
        context = context[-1:]
    places = story.model.places(context)[:LONGEST_STORY].tolist()
    is_long = places and len(story.tokens) > LONGEST_STORY
    return Taught(
        kind="taught",
        lit=[(place - len(context), place) for place in places],
        elsewhere=excerpt(story, max(places[0] - LONGEST_STORY // 8, 0)) if is_long else None,
    )


def excerpt(story: Story, first: int) -> Excerpt:
    pieces = story.typeset(story.tokens[first : first + LONGEST_STORY].tolist())
    return Excerpt(kind="excerpt", first=first, pieces=list(pieces))
