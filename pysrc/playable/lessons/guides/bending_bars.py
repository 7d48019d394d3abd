"""The guess, the challenge and the moments of episode 3."""

from playable.lessons.guides import Guess, Guide, Verdict
from playable.lessons.kit.bars import Bars, usual_context
from playable.lessons.kit.lesson import Lesson, State
from playable.lessons.kit.wording import percent

UNDERDOG = "stairs"


def used(count: int) -> dict[str, str]:
    return {"used": " ".join(["keeper"] * count)}


def guess(lesson: Lesson) -> Guess:
    now, then = (Bars(lesson.state(**used(count))) for count in (2, 3))
    old, new = (float(bars.after[bars.id_of("years")]) for bars in (now, then))
    return Guess(
        "Use “keeper” once more. What happens to “years”?",
        {"It falls": new < old, "Nothing": new == old, "It rises": new > old},
        f"It goes from {percent(old)} to {percent(new)}. The total stays 100%, so what one word "
        "loses, the others gain.",
        used(3),
    )


def judge(state: State) -> Verdict:
    bars = Bars(state)
    if bars.context != usual_context(bars.story):
        return Verdict(False, "Set the last two tokens back to “. the” first.")
    underdog = bars.id_of(UNDERDOG)
    odds = f"“{UNDERDOG}” has {percent(float(bars.after[underdog]))}"
    if bars.winner == underdog:
        first = percent(float(bars.before[underdog]))
        return Verdict(
            True, f"{odds}, though the model still gives it {first}. You only lowered the others."
        )
    hint = "Using it only lowers it." if bars.used[underdog] else "Make the words above it pay."
    return Verdict(False, f"{odds}, and {bars.name(bars.winner)} leads. {hint}")


GUIDE = Guide(
    guess,
    f"Make “{UNDERDOG}” the winner.",
    judge,
    {
        "These are the model’s own odds.": used(0),
        "“keeper” is used once. Where does its loss go?": used(1),
        "Four uses. Who wins after one more?": used(4),
        "Five uses. Did the grey ticks move?": used(5),
    },
)
