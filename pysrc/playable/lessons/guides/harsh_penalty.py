"""The guess, the challenge and the moments of episode 4."""

from collections import Counter

from playable.lessons.guides import Guess, Guide, Verdict
from playable.lessons.kit.controls import penalty_slider
from playable.lessons.kit.episode import GENTLE, HARSH, LONG, greedy, story_of
from playable.lessons.kit.lesson import Lesson, State
from playable.lessons.kit.wording import times

ENOUGH = 12


def late_uses(state: State, penalty: float) -> int:
    tokens = greedy(state, penalty, LONG).finish().run.tokens
    return tokens[LONG // 2 :].count(story_of(state).ids["the"])


def guess(lesson: Lesson) -> Guess:
    run, story = greedy(lesson.state(), 2.0, LONG).finish()
    losses = Counter(
        story.word(step.unpenalised) for step in run.steps if step.token != step.unpenalised
    )
    (loser, count), *_ = losses.most_common()
    return Guess(
        "Which word does a penalty of 2.00 push out most often?",
        {f"“{word}”": word == loser for word in ("keeper", "lamp", "the")},
        f"The penalty replaces {losses.total()} words, and {count} of them were “{loser}”. The "
        "word that the story needs most is also the one that it has used most.",
        {"penalty": 2.0},
    )


def judge(state: State) -> Verdict:
    count = late_uses(state, state.penalty)
    found = f"At {state.penalty:.2f}, “the” comes {times(count)} in the second half."
    if count < ENOUGH:
        return Verdict(False, f"{found} Go lower.")
    higher = (each for each in penalty_slider(1).grid(0.01) if each > state.penalty)
    if any(late_uses(state, each) >= ENOUGH for each in higher):
        return Verdict(False, f"{found} You can go higher.")
    return Verdict(True, f"{found} Any higher, and its many uses cost it too much.")


GUIDE = Guide(
    guess,
    f"Find the highest penalty that keeps “the” at least {ENOUGH} times in the second half.",
    judge,
    {
        "A gentle penalty. Read it aloud.": {"penalty": GENTLE},
        "Stronger. Where does it start to go wrong?": {"penalty": 1.5},
        "Harsh. Which word has gone missing?": {"penalty": HARSH},
    },
)
