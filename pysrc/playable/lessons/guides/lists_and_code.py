"""The guess, the challenge and the moments of episode 5."""

from playable.lessons.guides import Guess, Guide, Verdict
from playable.lessons.kit.controls import Value
from playable.lessons.kit.lesson import Lesson, State
from playable.lessons.kit.lines import FORMAT_NAMES, well_formed, write
from playable.lessons.kit.wording import listed
from playable.text.formats import FORMATS

MIDDLING, SEEDS, ENOUGH = 1.4, 10, 18


def good_lines(state: State) -> int:
    return well_formed(write(state).finish(), FORMATS[state.format])


def guess(lesson: Lesson) -> Guess:
    def share(name: str) -> float:
        state = lesson.state(penalty=MIDDLING, format=name)
        good = sum(good_lines(state.but(seed=seed)) for seed in range(SEEDS))
        return good / (SEEDS * FORMATS[name].lines)

    shares = {name: share(name) for name in FORMATS}
    worst = min(shares, key=shares.__getitem__)
    scores = listed([f"{FORMAT_NAMES[name]} {share:.0%}" for name, share in shares.items()])
    return Guess(
        f"Which format suffers most at {MIDDLING:.2f}?",
        {label: name == worst for name, label in FORMAT_NAMES.items()},
        f"Well-formed lines over {SEEDS} seeds: {scores}. A format that repeats its "
        "symbols more often breaks sooner.",
        {"penalty": MIDDLING, "format": worst},
    )


def judge(state: State) -> Verdict:
    if state.format != "code" or state.penalty < 2:
        return Verdict(False, "Set the format to Code and the penalty to 2.00 first.")
    good = good_lines(state)
    reasons = {
        "none": "Every bracket pays for all the brackets before it. Try a repair.",
        "window": f"Only the brackets in the last {state.window} tokens count against the next.",
        "exempt": "The brackets never pay, while the names still do.",
    }
    return Verdict(
        good >= ENOUGH,
        f"{good} of {FORMATS['code'].lines} lines are well-formed. {reasons[state.repair]}",
    )


BROKEN: dict[str, Value] = {"format": "code", "penalty": 2.0}
GUIDE = Guide(
    guess,
    f"Save the code: get {ENOUGH} well-formed lines with the penalty at 2.00.",
    judge,
    {
        "Every line needs “buy”. What will the penalty do?": {"penalty": 1.0},
        "Which lines break: the first or the last?": {"penalty": 1.8},
        "Now a program. Would it run?": BROKEN,
        "The same penalty, but it sees only a window.": BROKEN | {"repair": "window"},
        "The same penalty, but structure never pays.": BROKEN | {"repair": "exempt"},
    },
)
