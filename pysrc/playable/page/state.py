"""A state: the value of every control of one page."""

from playable.page.controls import Value


class State:
    """A name has one type on every page. A test holds these to the controls that declare them."""

    # What the model has read, and where it starts
    story: str
    own: str
    text: str
    lines: bool
    model: str
    weights: str
    opening: str
    prompt: str
    length: int
    seed: int
    # How it picks
    penalty: float
    repetition: float
    frequency: float
    dry: float
    window: int
    temperature: float
    beams: int
    order: str
    engine: str
    count_prompt: bool
    exempt_end: bool
    exempt_small: bool
    exempt_punctuation: bool
    # The episodes
    step: int
    typed: str
    taps: int
    context: str
    used: str
    word: str
    format: str
    repair: str
    # The deeper pages
    rule: str
    history: str
    shift: float
    left: str
    right: str
    both_seed: int
    sample: str
    laps: int
    overlay: str
    heads_off: str
    sentence: str
    cure: str
    strength: str
    story_prompt: int
    copy_prompt: int
    exercise: str
    code: str
    asked: str
    tries: int
    # The tools
    pinned: str
    sweep: str
    target: str
    reply: str
    symptom: str
    config: str
    pasted: str
    ticket: str
    hide: bool

    def __init__(self, **values: Value) -> None:
        vars(self).update(values)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and vars(self) == vars(other)

    def but(self, **changes: Value) -> "State":
        return State(**vars(self) | changes)

    def has(self, switch: str) -> bool:
        """For a switch whose name is text on another page."""
        return bool(getattr(self, switch))
