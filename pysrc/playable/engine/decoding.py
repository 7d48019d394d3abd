"""Writing a text, one token at a time."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from playable.engine.sampler import Sampler
from playable.engine.scores import Logits

# (state, new tokens) -> (state, logits). A model starts from the state None and never changes
# a state that it has handed out, so any state can be continued more than once.
Model = Callable[[Any, Sequence[int]], tuple[Any, Logits]]


class Step(NamedTuple):
    token: int
    unpenalised: int  # what the same step would have picked with no penalty
    roll: float  # of the dice, which a greedy pick ignores
    state: Any  # the model before it read the previous token: enough to redo this step


def decode(
    model: Model,
    prompt: Sequence[int],
    sampler: Sampler,
    length: int,
    seed: int = 0,
    state: Any = None,
) -> Iterator[Step]:
    """Ask the model for scores, edit them, pick a token, and go round again.

    `state` is the model after all but the last token of the prompt, if that is known already.
    """
    dice = random.Random(seed)  # unlike numpy's generators, the same in every version
    ids = np.array([*prompt, *[0] * length], dtype=np.intp)
    if state is None and len(prompt) > 1:
        state, _ = model(None, prompt[:-1])
    token, plain = prompt[-1], sampler.without_penalties
    for end in range(len(prompt), len(ids)):
        before, history, roll = state, ids[:end], dice.random()
        state, logits = model(state, [token])
        ids[end] = token = sampler.pick(sampler.edit(logits, history, len(prompt)), roll)
        yield Step(token, plain.pick(plain.edit(logits, history, len(prompt)), roll), roll, before)
