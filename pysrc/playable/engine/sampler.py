"""A sampler is a list of stages that edit the model's scores, and then a pick."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playable.engine import filters, penalties
from playable.engine.scores import Ids, Logits, best, draw

Rule = Callable[[Logits, Ids, float], Logits]  # (logits, history, strength) -> logits


@dataclass(frozen=True)
class Scope:
    """What a penalty looks at, and which tokens it leaves alone."""

    prompt: bool = True
    window: int | None = None  # the last so many tokens; None is all of them
    exempt: tuple[int, ...] = ()

    def start(self, length: int, prompt_length: int) -> int:
        """Where the penalty's history begins, in a text of `length` tokens."""
        first = 0 if self.prompt else prompt_length
        return first if self.window is None else max(first, length - self.window)

    @cached_property
    def exempt_ids(self) -> Ids:
        return np.array(self.exempt, dtype=np.intp)


EVERYTHING = Scope()


@dataclass(frozen=True)
class Stage:
    name: str
    rule: Rule
    strength: float
    scope: Scope | None = None  # only penalties have one

    def history(self, ids: Ids, prompt_length: int) -> Ids:
        return ids[self.scope.start(len(ids), prompt_length) :] if self.scope else ids

    def apply(self, logits: Logits, ids: Ids, prompt_length: int) -> Logits:
        edited = self.rule(logits, self.history(ids, prompt_length), self.strength)
        if self.scope and self.scope.exempt:
            edited[self.scope.exempt_ids] = logits[self.scope.exempt_ids]
        return edited


@dataclass(frozen=True)
class Sampler:
    stages: tuple[Stage, ...] = ()
    greedy: bool = True

    def edit(self, logits: Logits, ids: Ids, prompt_length: int) -> Logits:
        for stage in self.stages:
            logits = stage.apply(logits, ids, prompt_length)
        return logits

    def pick(self, logits: Logits, roll: float) -> int:
        return best(logits) if self.greedy else draw(logits, roll)

    @cached_property
    def without_penalties(self) -> "Sampler":
        return Sampler(tuple(stage for stage in self.stages if not stage.scope), self.greedy)


def episode_sampler(penalty: float, scope: Scope = EVERYTHING, temperature: float = 0) -> Sampler:
    """The episodes' rule, and then a greedy pick or a draw at the given temperature."""
    stages = [Stage("penalty", penalties.divide_by_use, penalty, scope)]
    if temperature:
        stages.append(Stage("temperature", filters.temperature, temperature))
    return Sampler(tuple(stages), greedy=not temperature)
