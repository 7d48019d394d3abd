"""The guess, the challenge and the moments of episode 2."""

from playable.engine.loops import find_loop
from playable.lessons.guides import Guess, Guide, Verdict
from playable.lessons.kit.controls import penalty_slider
from playable.lessons.kit.episode import LENGTH, greedy
from playable.lessons.kit.lesson import Lesson, State
from playable.lessons.kit.wording import counted

TINY, PATIENCE = 1.05, 2000


def laps(state: State, penalty: float) -> int:
    loop = find_loop(greedy(state, penalty).finish().run.tokens)
    return loop.laps if loop else 0


def smallest_cure(state: State) -> float | None:
    return next((each for each in penalty_slider(1).grid(0.01) if not laps(state, each)), None)


def guess(lesson: Lesson) -> Guess:
    steps = enumerate(greedy(lesson.state(), TINY, PATIENCE).run.write(), 1)
    leaves = next((i for i, step in steps if step.token != step.unpenalised), 0)
    late = bool(laps(lesson.state(), TINY))
    return Guess(
        f"Does a tiny penalty of {TINY} ever get it off the ring?",
        {
            "At once": bool(leaves) and not late,
            "After some laps": bool(leaves) and late,
            "Never": not leaves,
        },
        f"It leaves the ring at step {leaves}. The cost is small, but it grows with every lap.",
        {"penalty": TINY},
    )


def judge(state: State) -> Verdict:
    if count := laps(state, state.penalty):
        return Verdict(
            False, f"At {state.penalty:.2f} it still makes {counted(count, 'lap')}. Go higher."
        )
    if state.penalty != smallest_cure(state):
        return Verdict(False, f"{state.penalty:.2f} works, but so does something smaller.")
    if state.penalty == 1:
        return Verdict(False, "This opening does not loop yet even at 1.00. Pick one that does.")
    return Verdict(True, f"At {state.penalty:.2f} the cost adds up just before the third lap ends.")


GUIDE = Guide(
    guess,
    f"Find the smallest penalty that leaves no loop in {LENGTH} tokens.",
    judge,
    {
        "The loop from episode 1. What if used words had to pay?": {"penalty": 1.0},
        "A tiny cost. Count the laps.": {"penalty": TINY},
        "A little more. Where does it leave the ring?": {"penalty": 1.2},
        "Is more always better?": {"penalty": 2.0},
    },
)
