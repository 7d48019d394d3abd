"""The guess, the challenge and the moments of episode 1."""

from playable.lessons.guides import Guess, Guide, Verdict
from playable.lessons.kit.episode import LENGTH, phrase
from playable.lessons.kit.lesson import Lesson, State
from playable.lessons.kit.railmap import rails_of

OTHER = "still the"


def guess(lesson: Lesson) -> Guess:
    usual, other = rails_of(lesson.state()), rails_of(lesson.state(opening=OTHER))
    loops, same = other.closes <= LENGTH, set(usual.ring) == set(other.ring)
    return Guess(
        f"What if it starts with “{OTHER}” instead?",
        {"No loop": not loops, "The same loop": loops and same, "A new loop": loops and not same},
        f"At step {other.joins} it reaches “{phrase(other.story, other.ring[0])}”. From there "
        "the opening is forgotten, because the model remembers only two words.",
        {"opening": OTHER, "step": LENGTH},
    )


def judge(state: State) -> Verdict:
    rails = rails_of(state)
    again = phrase(rails.story, rails.ring[0])
    if not rails.joins:
        return Verdict(False, f"These words are on the ring already. Try “{OTHER}”.")
    if rails.closes > LENGTH:
        return Verdict(False, f"This ring closes only at step {rails.closes}. Try another opening.")
    if state.step < rails.closes:
        return Verdict(False, "Too early: no station has been visited twice yet.")
    if state.step > rails.closes:
        return Verdict(False, "Too late: the lamp is going round again already. Step back.")
    return Verdict(
        True, f"“{again}” was the state at step {rails.joins} too, so the rest must repeat."
    )


GUIDE = Guide(
    guess,
    "Pick other opening words. Stop at the first step where the lamp is back at a station.",
    judge,
    {
        "Two words to start from. What comes next?": {"step": 0},
        "It takes the likeliest word every time.": {"step": 5},
        "It remembers two words. Where will the lamp go now?": {"step": 9},
        "It has been here before. Can it choose differently?": {"step": 10},
        "Round and round.": {"step": LENGTH},
        "Does another opening help?": {"opening": OTHER},
    },
)
