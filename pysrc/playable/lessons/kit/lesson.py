"""The shape of a lesson: control -> state -> view.

A *state* holds the value of every control. A *figure* is plain data that one component draws.
A *view* is some figures, by name. Where two parts name the same figure, the page merges them.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any, NamedTuple

from playable.engine.run import Run
from playable.lessons.kit.controls import Control, Value
from playable.text.story import Vocabulary

Figure = dict[str, Any]
View = dict[str, Figure]


class State(SimpleNamespace):
    def but(self, **changes: Value) -> "State":
        return State(**vars(self) | changes)


class Writing(NamedTuple):
    """A run, and the vocabulary that turns it into text."""

    run: Run
    vocabulary: Vocabulary

    def finish(self) -> "Writing":
        self.run.finish()
        return self


@dataclass(frozen=True)
class Part:
    """Figures that are worked out together. Long work yields, so that it can be dropped."""

    draw: Callable[[State], View | Iterator[View]]
    needs: Sequence[str] | None = None  # the controls that it depends on; None is all of them
    background: bool = False  # the page's result does not wait for it
    label: str = ""  # tells apart the parts that share one function

    @property
    def name(self) -> str:
        return self.label or self.draw.__name__

    def slices(self, state: State) -> Iterator[View]:
        drawn = self.draw(state)
        return iter([drawn]) if isinstance(drawn, dict) else drawn

    def answer(self, state: State) -> View:
        return {name: figure for view in self.slices(state) for name, figure in view.items()}


@dataclass(frozen=True)
class Lesson:
    controls: Sequence[Control]
    parts: Sequence[Part]
    main: str | None = None  # the slider that plays before Python arrives
    # The texts whose words can be opened, not yet written. "run" is the page's main one.
    runs: Mapping[str, Callable[[State], Writing]] = field(default_factory=dict)
    # Replaces the usual word inspector: (state, run's name, token's index) -> view.
    inspect: Callable[[State, str, int], View] | None = None
    on_request: Sequence[Part] = ()  # worked out only when a button asks, such as an export
    moments: Sequence[Mapping[str, Value]] = ()  # the states that a presenter steps through
    likely: Sequence[Mapping[str, Value]] = ()  # more states for the build to answer ahead

    def state(self, **values: Value) -> State:
        return State(**{control.name: control.default for control in self.controls} | values)

    def needs(self, part: Part) -> Sequence[str]:
        return [control.name for control in self.controls] if part.needs is None else part.needs

    def view(self, **values: Value) -> View:
        """Every figure of the page, merged as the page merges them."""
        merged: View = {}
        for part in self.parts:
            for name, figure in part.answer(self.state(**values)).items():
                merged[name] = merged.get(name, {}) | figure
        return merged
