"""The model as a rail map. Each station is a state: the two words that the model remembers.

The loop that greedy decoding falls into is the inner ring, and the rest of the story lies on
lines around it. A place is (track, turn): track 0 is the ring, and a turn is a full circle.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from playable.engine.decoding import decode
from playable.engine.run import Run
from playable.engine.sampler import Sampler
from playable.engine.trigram import Context
from playable.lessons.kit.episode import greedy, story_of
from playable.lessons.kit.lesson import Figure, State
from playable.lessons.kit.wording import visible
from playable.text.story import Story

Place = tuple[int, float]

LINE_TRACKS = (3, 2, 1)
OUTER_TRACK = 4  # for states that no line has room for, or that the story never had
SPACING = 0.04  # between stations, in turns, where there is room
LONGEST_STORY = 200  # tokens; a longer story shows only what the run visits
LONGEST_SEARCH = 2000


def states_of(tokens: Sequence[int], start: int) -> list[Context]:
    """The model's state before each token from `start` on, and after the last."""
    return [tuple(tokens[max(end - 2, 0) : end]) for end in range(start, len(tokens) + 1)]


class RailMap:
    def __init__(self, story: Story, prompt: tuple[int, ...]) -> None:
        self.story = story
        walk = [prompt[-2:]]
        for step in decode(story.model, prompt, Sampler(), LONGEST_SEARCH):
            walk.append((*walk[-1], step.token)[-2:])
            if walk.index(walk[-1]) < len(walk) - 1:
                break
        # The steps at which the unpenalised run joins the ring and completes it.
        self.joins, self.closes = walk.index(walk[-1]), len(walk) - 1
        self.ring = walk[self.joins : -1] or walk[-1:]
        self.places = {state: (0, i / len(self.ring)) for i, state in enumerate(self.ring)}
        self.lines: list[list[Context]] = []
        if len(story.tokens) <= LONGEST_STORY:
            self.lay(states_of(story.tokens.tolist(), 2))
        self.lay(walk)

    def lay(self, walk: list[Context]) -> None:
        """Give each new stretch of a walk a line of its own, from where it branches off."""
        position = 0
        for known, group in groupby(walk, self.places.__contains__):
            stretch = list(group)
            end = position + len(stretch)
            if not known:
                self.lay_line(stretch, walk[max(position - 1, 0)], walk[min(end, len(walk) - 1)])
                self.lines.append(walk[max(position - 1, 0) : end + 1])
            position = end

    def lay_line(self, stretch: list[Context], source: Context, target: Context) -> None:
        track = (*LINE_TRACKS, OUTER_TRACK)[min(len(self.lines), len(LINE_TRACKS))]
        span = min(0.88, SPACING * len(stretch))
        if source in self.places:
            first = self.places[source][1] + 0.07
        else:
            first = self.places.get(target, (0, 0))[1] - 0.07 - span
        for i, state in enumerate(stretch):
            self.places.setdefault(state, (track, first + span * i / max(len(stretch) - 1, 1)))

    def path(self, walk: Sequence[Context]) -> list[Place]:
        """Places along a walk. Turns add up, so that the lamp never spins back through zero."""
        path: list[Place] = []
        places = dict(self.places)
        for state in walk:
            last = path[-1][1] if path else 0
            track, turn = places.setdefault(state, (OUTER_TRACK, last + SPACING / 2))
            path.append((track, round(last + (turn - last + 0.45) % 1 - 0.45, 4)))
        return path

    def label(self, state: Context) -> list[str]:
        return [visible(self.story.word(token)) for token in state]

    def figure(self) -> Figure:
        ring = [self.label(state) for state in self.ring]
        return {"kind": "railmap", "ring": ring, "lines": [self.path(line) for line in self.lines]}

    def route(self, run: Run) -> Figure:
        """Where a run goes, which moves the penalty forced, and which the story never made."""
        walk = states_of([*run.prompt, *run.tokens], len(run.prompt))
        model = self.story.model
        untaught = [
            i
            for i, (state, following) in enumerate(pairwise(walk), 1)
            if following[-1] not in model.story[model.places(state)].tolist()
        ]
        forced = [i for i, step in enumerate(run.steps, 1) if step.token != step.unpenalised]
        return {"route": self.path(walk), "forced": forced, "untaught": untaught}


@lru_cache(maxsize=2)
def rail_map(story: Story, prompt: tuple[int, ...]) -> RailMap:
    return RailMap(story, prompt)


def rails_of(state: State) -> RailMap:
    return rail_map(story_of(state), tuple(greedy(state, 1.0).run.prompt))
